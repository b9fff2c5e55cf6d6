// A table with a board in one column, its rows joined by '/': the form of our own CSV.
#include <fmt/core.h>

#include <lightsout/base/detail/text.hpp>
#include <lightsout/io/detail/formats.hpp>
#include <lightsout/io/detail/lines.hpp>
#include <lightsout/io/detail/picture_builder.hpp>

namespace lightsout::detail {
namespace {

// Without their quotes. A separator inside quotes belongs to its field.
std::vector<std::string_view> csv_fields(std::string_view line, char separator) {
  std::vector<std::string_view> fields;
  bool in_quotes = false;
  for (std::size_t at = 0, start = 0; at <= line.size(); ++at) {
    if (at < line.size() && line[at] == '"') in_quotes = !in_quotes;
    if (at < line.size() && (in_quotes || line[at] != separator)) continue;
    std::string_view field = trim(line.substr(start, at - start));
    if (field.size() >= 2 && field.front() == '"') field = field.substr(1, field.size() - 2);
    fields.push_back(field);
    start = at + 1;
  }
  return fields;
}

char separator_of(std::string_view header) {
  const std::size_t at = header.find_first_of(",;\t");
  return at == std::string_view::npos ? ',' : header[at];
}

}  // namespace

std::optional<std::size_t> board_column(std::string_view header) {
  const std::vector<std::string_view> names = csv_fields(header, separator_of(header));
  // "board" comes last, because solve's own table numbers its boards under that name.
  for (const std::string_view wanted : {"solution", "buttons", "start", "board"}) {
    for (std::size_t i = 0; names.size() > 1 && i < names.size(); ++i) {
      if (to_lower(names[i]) == wanted) return i;
    }
  }
  return std::nullopt;
}

ProblemSource csv_source(Input& input) {
  std::optional<std::size_t> column;
  char separator = ',';
  while (!column) {
    const std::optional<std::string_view> header = input.read_line();
    if (!header)
      input.fail("no header names a column of boards: solution, buttons, start or board");
    column = is_comment(trim(*header)) ? std::nullopt : board_column(*header);
    separator = separator_of(*header);
  }
  return [&input, column = *column, separator,
          builder = PictureBuilder(input, {})]() mutable -> std::optional<Problem> {
    while (const std::optional<std::string_view> line = input.read_line()) {
      if (line->find_first_not_of(",; \t") == std::string_view::npos ||
          trim(*line).starts_with("# "))
        continue;
      const std::vector<std::string_view> fields = csv_fields(*line, separator);
      if (column >= fields.size() || fields[column].empty()) input.fail("this row has no board");
      for (const std::string_view row : split(fields[column], "/|")) {
        builder.add_text(row, input.line_number(), row.data() - line->data() + 1);
      }
      return Problem{builder.take()};
    }
    return std::nullopt;
  };
}

}  // namespace lightsout::detail
