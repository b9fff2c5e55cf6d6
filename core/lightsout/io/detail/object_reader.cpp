#include <utility>

#include <lightsout/base/detail/text.hpp>
#include <lightsout/io/detail/lines.hpp>
#include <lightsout/io/detail/object_reader.hpp>

namespace lightsout::detail {

std::optional<ObjectText> ObjectReader::next(std::string_view cause) {
  while (true) {
    if (auto item = brackets_ ? brackets_->next() : std::nullopt) {
      if (auto* object = std::get_if<ObjectText>(&*item)) return std::move(*object);
      lines_.input().fail(cause);
    }
    brackets_.reset();
    const Line* line = lines_.peek();
    if (line == nullptr) return std::nullopt;
    const std::string_view text = trim(line->text);
    if (text.starts_with('[') || text.starts_with('{')) {
      brackets_.emplace(lines_, builder_, text.data() - line->text.data());
      title_allowed_ = false;
      continue;
    }
    if (!text.empty() && !is_comment(text) &&
        !(std::exchange(title_allowed_, false) && is_letter(text[0])))
      lines_.input().fail(cause);
    lines_.pop();
  }
}

}  // namespace lightsout::detail
