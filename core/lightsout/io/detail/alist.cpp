// David MacKay's alist: the columns and rows; the greatest weight of each; each one's weight; then
// the ones of each column and of each row, from 1, with zeros as padding.
#include <algorithm>

#include <fmt/core.h>

#include <lightsout/io/detail/decimal.hpp>
#include <lightsout/io/detail/graph_formats.hpp>
#include <lightsout/io/detail/lines.hpp>

namespace lightsout::detail {

bool is_alist(const std::vector<std::string_view>& lines) {
  if (lines.size() < 3) return false;
  const std::vector<std::string_view> sides = fields_of(lines[0], 3);
  const std::vector<std::string_view> greatest = fields_of(lines[1], 3);
  if (sides.size() != 2 || greatest.size() != 2) return false;
  bool is_all_pairs = true;
  for (std::size_t side = 0; side < 2 && side + 2 < lines.size(); ++side) {
    std::uint64_t count = 0;
    std::uint64_t most = 0;
    for (std::string_view rest = lines[side + 2], field; !(field = take_field(rest)).empty();
         ++count)
      most = std::max(most, parse_digits(field).value_or(UINT64_MAX));
    // The last line ahead may have been cut short.
    const bool is_cut = side + 3 == lines.size() && count > 1000;
    if (!is_cut && (parse_digits(sides[side]) != count || parse_digits(greatest[side]) != most))
      return false;
    is_all_pairs = is_all_pairs && count <= 2;
  }
  return !is_all_pairs || lines.size() >= 6;
}

Puzzle read_alist(Input& input, const Context& context) {
  DataLines lines(input);
  std::string_view rest;
  const auto next = [&]() -> std::optional<std::uint64_t> {
    std::string_view field;
    while ((field = take_field(rest)).empty()) {
      const std::optional<std::string_view> line = lines.next("");
      if (!line) return std::nullopt;
      rest = *line;
    }
    return lines.number(field, "a whole number");
  };
  const auto take = [&](std::uint64_t least, std::uint64_t most) {
    std::optional<std::uint64_t> number = next();
    while (number == 0 && least > 0) number = next();
    if (!number) input.fail("the alist file is cut short");
    if (*number > most)
      input.fail(fmt::format("{} is past {}, the most for its place", *number, most));
    return *number;
  };
  const std::uint64_t cols = take(0, UINT64_MAX);
  const std::uint64_t rows = take(0, UINT64_MAX);
  require_vertices(input, std::max(rows, cols), context);
  const std::uint64_t in_col = take(0, rows);
  const std::uint64_t in_row = take(0, cols);
  std::vector<std::uint64_t> weights;
  for (std::uint64_t i = 0; i < cols + rows; ++i)
    weights.push_back(take(0, i < cols ? in_col : in_row));

  std::vector<std::vector<std::size_t>> by_col(cols);
  std::vector<std::vector<std::size_t>> from_rows(cols);
  for (std::uint64_t i = 0, ones = 0; i < cols + rows; ++i) {
    for (std::uint64_t one = 0; one < weights[i]; ++one) {
      input.require_room(kBytesPerVertex * cols + kBytesPerEdge * ++ones, "the matrix");
      if (i < cols) by_col[i].push_back(take(1, rows) - 1);
      if (i >= cols) from_rows[take(1, cols) - 1].push_back(i - cols);
    }
  }
  while (const std::optional<std::uint64_t> number = next()) {
    if (*number != 0) input.fail("the alist file goes on after its last row");
  }
  for (std::size_t col = 0; col < cols; ++col) {
    std::ranges::sort(by_col[col]);
    if (by_col[col] != from_rows[col] ||
        std::ranges::adjacent_find(by_col[col]) != by_col[col].end())
      input.fail(fmt::format("the rows' lists disagree with that of column {}", col + 1));
  }
  return {rows, by_col};
}

}  // namespace lightsout::detail
