#include <algorithm>

#include <fmt/core.h>

#include <lightsout/base/error.hpp>
#include <lightsout/io/detail/formats.hpp>
#include <lightsout/io/detail/graph_formats.hpp>
#include <lightsout/io/detail/lines.hpp>
#include <lightsout/io/matrix_reader.hpp>
#include <lightsout/modular/board_reader.hpp>
#include <lightsout/modular/detail/number_grid.hpp>

namespace lightsout::modular {

namespace {

IntegerMatrix from_bits(const lightsout::Puzzle& puzzle) {
  IntegerMatrix matrix{puzzle.lights(), puzzle.buttons()};
  puzzle.for_each_button([&](std::size_t button, std::span<const std::size_t> lights) {
    for (const std::size_t light : lights) matrix.entries.push_back({light, button, 1});
  });
  return matrix;
}

IntegerMatrix from_matrix_market(Input& input, const CellRange& range, const Context& context) {
  IntegerMatrix matrix;
  const auto add = [&](std::size_t row, std::size_t col, std::string_view text, bool negated) {
    const std::int64_t value = parse_cell(text, range);
    matrix.entries.push_back({row, col, negated ? -value : value});
  };
  const auto [rows, cols, repeats_count_once] =
      lightsout::detail::read_matrix_market_entries(input, context, add);
  matrix.rows = rows;
  matrix.cols = cols;
  if (!repeats_count_once) return matrix;
  const auto place = [](const IntegerMatrix::Entry& entry) {
    return std::pair(entry.col, entry.row);
  };
  std::ranges::stable_sort(matrix.entries, {}, place);
  const auto at_one_place = [&](const auto& a, const auto& b) { return place(a) == place(b); };
  matrix.entries.erase(std::unique(matrix.entries.begin(), matrix.entries.end(), at_one_place),
                       matrix.entries.end());
  return matrix;
}

IntegerMatrix from_rows(Input& input, const CellRange& range) {
  NumberGridReader reader(input, range);
  const std::optional<NumberGrid> grid = reader.next();
  if (!grid) throw InputError(input.name() + " holds no numbers");
  const auto fail = [&](const NumberGrid::Row& row, std::string_view cause) {
    throw InputError(fmt::format("{}, line {}: {}", input.name(), row.line, cause));
  };
  if (const std::optional<NumberGrid> second = reader.next())
    fail(second->rows[0], "a second block of rows, where one is needed");
  require_rectangle(*grid, input.name());
  if (grid->has_empty_column)
    fail(grid->rows[0], "the last column is empty; fill it, or take it out");
  IntegerMatrix matrix{grid->rows.size(), grid->rows[0].cells.size()};
  for (std::size_t row = 0; row < matrix.rows; ++row) {
    input.require_room(2 * sizeof(IntegerMatrix::Entry) * matrix.entries.size(), "the matrix");
    for (std::size_t col = 0; col < matrix.cols; ++col) {
      const std::int64_t value = grid->rows[row].cells[col];
      if (value == NumberGrid::kHole) fail(grid->rows[row], "a matrix or a stencil has no holes");
      if (value != 0) matrix.entries.push_back({row, col, value});
    }
  }
  return matrix;
}

}  // namespace

IntegerMatrix read_matrix(Input input, std::optional<Residue> modulus, const Context& context) {
  using lightsout::detail::MatrixFormat;
  input.limit_memory(context.memory);
  const CellRange range{modulus, false};
  const MatrixFormat format = lightsout::detail::matrix_format(input);
  if (format == MatrixFormat::matrix_market) return from_matrix_market(input, range, context);
  // Two columns of numbers may start as an alist file of two buttons does.
  const auto is_pair = [](std::string_view line) {
    return lightsout::detail::fields_of(line, 3).size() == 2;
  };
  if (format == MatrixFormat::rows ||
      (format == MatrixFormat::alist &&
       std::ranges::all_of(lightsout::detail::lines_ahead(input, 6), is_pair)))
    return from_rows(input, range);
  return from_bits(lightsout::read_matrix(std::move(input), context));
}

}  // namespace lightsout::modular
