#include <algorithm>

#include <lightsout/base/detail/text.hpp>
#include <lightsout/base/wording.hpp>
#include <lightsout/io/detail/decimal.hpp>
#include <lightsout/io/detail/lines.hpp>

namespace lightsout::detail {
namespace {

// A line of graph6 may start like Markdown's fence too, but then has 89 characters.
bool is_fence(std::string_view line) {
  line = trim(line);
  return line.starts_with("```") && line.size() <= 24 &&
         std::ranges::all_of(strip(line, "` "), is_letter);
}

// Where the quotes or brackets that open at `at` end. A quote that stays open gives npos.
std::size_t past_enclosed(std::string_view line, std::size_t at) {
  if (at < line.size() && (line[at] == '(' || line[at] == '['))
    return std::max(at, line.find(line[at] == '(' ? ')' : ']', at) + 1);
  while (at < line.size() && line[at] == '"') {
    at = line.find('"', at + 1);
    if (at++ == npos) return npos;
  }
  return at;
}

}  // namespace

void fail_at(const Input& input, std::size_t line, std::size_t column, std::string_view cause) {
  throw InputError(fmt::format("{}{}{}: {}", input.name(),
                               line > 0 ? fmt::format(", line {}", line) : "",
                               column > 0 ? fmt::format(", column {}", column) : "", cause));
}

bool is_empty_line(std::string_view line) {
  if (!line.empty() && is_digit(line[0])) return false;
  return std::ranges::all_of(line, [](char c) { return is_blank(c) || c == ',' || c == ';'; }) ||
         is_fence(line);
}

bool is_comment(std::string_view line) {
  return line.starts_with('#') || line.starts_with('%') || line.starts_with("//") || is_fence(line);
}

std::vector<std::string_view> lines_ahead(Input& input, std::size_t wanted) {
  constexpr std::size_t kFarthest = 1 << 20;
  for (std::size_t seen = 0;;) {
    const std::string_view ahead = input.peek(seen + 1).substr(0, kFarthest);
    std::vector<std::string_view> lines;
    for (std::size_t at = 0, end = 0, whole = 0; at < ahead.size(); at = end + 1) {
      end = std::min(ahead.find_first_of("\r\n", at), ahead.size());
      if (strip(ahead.substr(at, end - at), " \t,;").empty()) continue;
      lines.push_back(trim(ahead.substr(at, end - at)));
      if (end < ahead.size() && !is_comment(lines.back()) && ++whole == wanted) return lines;
    }
    if (ahead.size() == seen || ahead.size() == kFarthest) return lines;
    seen = ahead.size();
  }
}

Line* LineQueue::read_on(std::size_t ahead) {
  while (lines_.size() <= ahead) {
    const std::optional<std::string_view> text = input_.read_line();
    if (!text) return nullptr;
    input_.require_room(lines_.size() * (2 * sizeof(Line) + text->size()), "the lines");
    Line& line = *lines_.emplace_back(spare_ ? std::move(spare_) : std::make_unique<Line>());
    line.text = *text;
    line.number = input_.line_number();
  }
  return lines_.back().get();
}

Line* LineQueue::peek_filled(std::size_t ahead, bool waits) {
  for (; waits || ahead < lines_.size() || !input_.would_wait(); ++ahead) {
    Line* line = peek(ahead);
    if (line == nullptr || !is_empty_line(line->text)) return line;
  }
  return nullptr;
}

std::optional<std::string_view> DataLines::next(std::string_view starts) {
  while (const auto line = input_.read_line()) {
    line_ = *line;
    const std::string_view text = trim(line_);
    const bool is_number = !text.empty() && is_digit(text[0]);
    if (!is_number && (is_empty_line(text) || is_comment(text))) continue;
    const bool title = title_allowed_ && is_letter(text[0]) && starts.find(text[0]) == npos;
    title_allowed_ = false;
    if (!title) return text;
  }
  return std::nullopt;
}

void DataLines::fail(std::string_view part, std::string_view cause) const {
  input_.fail(cause, part.data() - line_.data() + 1);
}

std::uint64_t DataLines::number(std::string_view part, std::string_view expected) const {
  const std::optional<std::uint64_t> value = parse_digits(part);
  if (!value) fail(part, fmt::format("{} is not {}", in_quotes(part), expected));
  return *value;
}

std::string_view strip(std::string_view text, std::string_view characters) {
  text.remove_prefix(std::min(text.find_first_not_of(characters), text.size()));
  return text.substr(0, text.find_last_not_of(characters) + 1);
}

std::string_view take_word(std::string_view& rest) {
  const auto separates = [](char c) { return is_blank(c) || c == ',' || c == ';' || c == '"'; };
  rest.remove_prefix(std::ranges::find_if_not(rest, separates) - rest.begin());
  const std::string_view word(rest.begin(), std::ranges::find_if(rest, separates));
  rest.remove_prefix(word.size());
  return word;
}

std::vector<std::string_view> words_of(std::string_view line, std::size_t most) {
  std::vector<std::string_view> words;
  words.reserve(most);
  for (std::string_view word; words.size() < most && !(word = take_word(line)).empty();)
    words.push_back(word);
  return words;
}

char separator_in(std::string_view line) {
  line = line.substr(0, 1 << 12);
  line = line.substr(0, line.find_last_not_of(" \t") + 1);
  char best = ' ';
  for (std::size_t at = 0; (at = past_enclosed(line, at)) < line.size(); ++at) {
    // At the start or after another separator, a tab may be only a blank.
    const char c = line[at];
    if (c == '\t' && at > 0 && line.find_last_of(",;\t", at - 1) != at - 1) return c;
    if (c == ';' || (c == ',' && best != ';') || (c == '\t' && best == ' ')) best = c;
  }
  return best;
}

bool split_fields(std::string_view line, char separator, std::vector<std::string_view>& fields) {
  fields.clear();
  for (std::size_t at = 0; at < line.size() && fields.size() < kMostFieldsInLine; ++at) {
    while (at < line.size() && line[at] == ' ') ++at;
    const std::size_t start = at;
    if ((at = past_enclosed(line, at)) == npos) return false;
    at = std::min(line.find(separator, at), line.size());
    std::string_view field = trim(line.substr(start, at - start));
    if (field.size() >= 2 && field.front() == '"' && field.back() == '"')
      field = field.substr(1, field.size() - 2);
    fields.push_back(field);
  }
  while (!fields.empty() && fields.back().empty()) fields.pop_back();
  return true;
}

std::vector<std::string_view> fields_of(std::string_view line) {
  std::vector<std::string_view> fields;
  split_fields(line, separator_in(line), fields);
  return fields;
}

}  // namespace lightsout::detail
