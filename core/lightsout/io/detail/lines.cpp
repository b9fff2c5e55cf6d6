#include <algorithm>

#include <fmt/core.h>

#include <lightsout/base/detail/names.hpp>
#include <lightsout/base/detail/text.hpp>
#include <lightsout/io/detail/decimal.hpp>
#include <lightsout/io/detail/lines.hpp>
#include <lightsout/io/detail/parts.hpp>

namespace lightsout::detail {

bool is_fence(std::string_view line) {
  line = trim(line);
  // A line of graph6 may start like this too, but then has 89 characters.
  return line.starts_with("```") && line.size() <= 24 &&
         std::ranges::all_of(line.substr(std::min(line.find_first_not_of("` "), line.size())),
                             is_letter);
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
    std::size_t whole = 0;
    for (const std::string_view part : Parts(ahead, "\r\n")) {
      if (part.find_first_not_of(" \t,;") == std::string_view::npos) continue;
      lines.push_back(trim(part));
      if (part.end() != ahead.end() && !is_comment(lines.back()) && ++whole == wanted) return lines;
    }
    if (ahead.size() == seen || ahead.size() == kFarthest) return lines;
    seen = ahead.size();
  }
}

std::optional<std::string_view> DataLines::next(std::string_view starts) {
  while (const auto line = input_.read_line()) {
    line_ = *line;
    const std::string_view text = trim(line_);
    const bool is_number = !text.empty() && is_digit(text[0]);
    if (!is_number && (is_empty_line(text) || is_comment(text))) continue;
    const bool title =
        title_allowed_ && is_letter(text[0]) && starts.find(text[0]) == std::string_view::npos;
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
  if (!value) fail(part, fmt::format("{} is not {}", quoted(part), expected));
  return *value;
}

std::string_view take_field(std::string_view& rest) {
  const auto separates = [](char c) { return is_blank(c) || c == ',' || c == ';' || c == '"'; };
  rest.remove_prefix(std::ranges::find_if_not(rest, separates) - rest.begin());
  const std::string_view field(rest.begin(), std::ranges::find_if(rest, separates));
  rest.remove_prefix(field.size());
  return field;
}

std::vector<std::string_view> fields_of(std::string_view line, std::size_t most) {
  std::vector<std::string_view> fields;
  fields.reserve(most);
  for (std::string_view field; fields.size() < most && !(field = take_field(line)).empty();)
    fields.push_back(field);
  return fields;
}

}  // namespace lightsout::detail
