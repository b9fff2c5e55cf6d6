// A table with a board in one column, its rows joined by '/': the form of our own CSV.
#include <fmt/core.h>

#include <lightsout/base/detail/text.hpp>
#include <lightsout/io/detail/formats.hpp>
#include <lightsout/io/detail/lines.hpp>
#include <lightsout/io/detail/parts.hpp>
#include <lightsout/io/detail/picture_builder.hpp>

namespace lightsout::detail {
namespace {

// Calls `visit(index, field)` for each field, without its quotes. A separator inside quotes belongs
// to its field.
template <class Visit>
void for_each_field(std::string_view line, char separator, Visit visit) {
  bool in_quotes = false;
  for (std::size_t at = 0, start = 0, index = 0; at <= line.size(); ++at) {
    if (at < line.size() && line[at] == '"') in_quotes = !in_quotes;
    if (at < line.size() && (in_quotes || line[at] != separator)) continue;
    std::string_view field = trim(line.substr(start, at - start));
    if (field.size() >= 2 && field.front() == '"') field = field.substr(1, field.size() - 2);
    visit(index++, field);
    start = at + 1;
  }
}

char separator_of(std::string_view header) {
  const std::size_t at = header.find_first_of(",;\t");
  return at == std::string_view::npos ? ',' : header[at];
}

// One name alone is a title, and not a header.
std::optional<std::size_t> column_named(std::string_view header, std::string_view wanted) {
  std::optional<std::size_t> column;
  bool several = false;
  for_each_field(header, separator_of(header), [&](std::size_t index, std::string_view name) {
    several = index > 0;
    if (!column && name.size() == wanted.size() && to_lower(name) == wanted) column = index;
  });
  return several ? column : std::nullopt;
}

}  // namespace

std::optional<std::size_t> board_column(std::string_view header) {
  // "board" comes last, because solve's own table numbers its boards under that name.
  for (const std::string_view wanted : {"solution", "buttons", "start", "board"}) {
    if (const auto column = column_named(header, wanted)) return column;
  }
  return std::nullopt;
}

ProblemSource csv_source(Input& input, bool keep_unsolvable) {
  std::optional<std::size_t> column;
  std::optional<std::size_t> verdict_column;
  char separator = ',';
  while (!column) {
    const std::optional<std::string_view> header = input.read_line();
    if (!header)
      input.fail("no header names a column of boards: solution, buttons, start or board");
    column = is_comment(trim(*header)) ? std::nullopt : board_column(*header);
    separator = separator_of(*header);
    if (keep_unsolvable) verdict_column = column_named(*header, "solvable");
  }
  return [&input, column = *column, verdict_column, separator,
          builder = PictureBuilder(input, {})]() mutable -> std::optional<Problem> {
    while (const std::optional<std::string_view> line = input.read_line()) {
      if (line->find_first_not_of(",; \t") == std::string_view::npos ||
          trim(*line).starts_with("# ") || is_fence(*line))
        continue;
      std::string_view board;
      bool unsolvable = false;
      for_each_field(*line, separator, [&](std::size_t index, std::string_view field) {
        if (index == column) board = field;
        if (index == verdict_column) unsolvable = to_lower(field) == "false";
      });
      if (board.empty() && unsolvable) return Problem{.picture = {}, .unsolvable = true};
      if (board.empty()) input.fail("this row has no board");
      for (const std::string_view row : Parts(board, "/|")) {
        builder.add_text(row, input.line_number(), row.data() - line->data() + 1);
      }
      return Problem{builder.take()};
    }
    return std::nullopt;
  };
}

}  // namespace lightsout::detail
