#include <algorithm>

#include <fmt/core.h>

#include <lightsout/base/error.hpp>
#include <lightsout/base/wording.hpp>
#include <lightsout/modular/detail/board_formats.hpp>
#include <lightsout/puzzle/detail/net.hpp>

namespace lightsout::modular {

namespace {

class TextBoards {
 public:
  TextBoards(Input& input, Residue modulus, ReadOptions options, bool is_field)
      : input_(input), grids_(input, {modulus, true}, is_field), options_(std::move(options)) {}

  std::optional<Problem> operator()() {
    std::optional<NumberGrid> grid = next_grid();
    if (!grid) return std::nullopt;
    while (grid->rows.size() < options_.least_rows) {
      std::optional<NumberGrid> layer = next_grid();
      if (!layer) break;
      std::ranges::move(layer->rows, std::back_inserter(grid->rows));
    }
    if (is_polygon(options_.figure)) add_holes(*grid);
    require_rectangle(*grid, input_.name());
    const std::size_t cols = grid->rows[0].cells.size();
    if (grid->has_empty_column && (!options_.shape || options_.shape->cols != cols))
      fail(grid->rows[0], "the last column is empty; fill it, or give --size to leave it out");
    if (grid->is_list && !options_.shape && cols > 1)
      fail(grid->rows[0], "a flat list does not tell its rows; give --size");
    return problem_of(*grid);
  }

 private:
  [[noreturn]] void fail(const NumberGrid::Row& row, std::string_view cause) const {
    throw InputError(fmt::format("{}, line {}: {}", input_.name(), row.line, cause));
  }

  // Where the size is known, a line may hold all of a board's cells.
  std::optional<NumberGrid> next_grid() {
    if (flat_.empty()) {
      std::optional<NumberGrid> grid = grids_.next();
      const std::optional<Shape>& shape = options_.shape;
      const auto is_whole = [&](const NumberGrid::Row& row) {
        return row.cells.size() == __uint128_t{shape->rows} * shape->cols * shape->layers;
      };
      if (!grid || !shape || !std::ranges::all_of(grid->rows, is_whole) ||
          (grid->rows.size() == 1 && grid->rows[0].cells.size() == shape->cols))
        return grid;
      flat_.assign(grid->rows.rbegin(), grid->rows.rend());
    }
    NumberGrid grid;
    const auto& [cells, line] = flat_.back();
    for (const std::int64_t* at = cells.data(); at != cells.data() + cells.size();
         at += options_.shape->cols)
      grid.rows.push_back({{at, at + options_.shape->cols}, line});
    flat_.pop_back();
    return grid;
  }

  // A polygon's rows may have their cells alone.
  void add_holes(NumberGrid& grid) const {
    const std::size_t rows = grid.rows.size();
    input_.require_room(16 * rows * rows, "the board");
    const BitMatrix mask = lightsout::detail::polygon_mask(
        options_.figure, lightsout::detail::polygon_side(options_.figure, rows));
    if (mask.rows() != rows)
      fail(grid.rows[0], fmt::format("a hexagon has an odd number of rows, not {}", rows));
    for (std::size_t row = 0; row < rows; ++row) {
      std::vector<std::int64_t>& cells = grid.rows[row].cells;
      const std::size_t count = mask.row_vector(row).count();
      if (cells.size() == mask.cols()) continue;
      if (cells.size() != count) {
        fail(grid.rows[row],
             fmt::format("this row of the {} takes {}, and has {}", name_of(options_.figure),
                         counted(count, "cell", "cells"), cells.size()));
      }
      std::ptrdiff_t first = 0;
      while (!mask.get(row, first)) ++first;
      cells.insert(cells.begin(), first, NumberGrid::kHole);
      cells.resize(mask.cols(), NumberGrid::kHole);
    }
  }

  static Problem problem_of(const NumberGrid& grid) {
    const std::size_t rows = grid.rows.size();
    const std::size_t cols = grid.rows[0].cells.size();
    Problem problem{{rows, cols}, BitMatrix(rows, cols), grid.rows[0].line, {}, grid.is_witness};
    for (std::size_t row = 0; row < rows; ++row) {
      for (std::size_t col = 0; col < cols; ++col) {
        const std::int64_t cell = grid.rows[row].cells[col];
        if (cell == NumberGrid::kHole) continue;
        problem.mask->set(row, col);
        problem.board.at(row, col) = static_cast<Residue>(cell);
      }
    }
    if (problem.mask->count() == rows * cols) problem.mask.reset();
    return problem;
  }

  Input& input_;
  NumberGridReader grids_;
  ReadOptions options_;
  // Boards of one line each, the next one last.
  std::vector<NumberGrid::Row> flat_;
};

}  // namespace

ProblemSource text_source(Input& input, Residue modulus, const ReadOptions& options,
                          bool is_field) {
  return TextBoards(input, modulus, options, is_field);
}

}  // namespace lightsout::modular
