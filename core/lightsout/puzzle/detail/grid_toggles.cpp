#include <algorithm>

#include <fmt/core.h>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/puzzle/detail/grid_toggles.hpp>

namespace lightsout::detail {
namespace {

using Cells = std::vector<std::size_t>;

void add_stencil_cells(const Lattice& lattice, const Point& from, Cells& cells) {
  for (const Point& step : lattice.steps) {
    std::int64_t cell = 0;
    for (std::size_t axis = 0; axis < 3 && cell >= 0; ++axis) {
      const std::int64_t at = lattice.wrap(axis, from[axis] + step[axis]);
      cell = at < 0 ? -1 : cell * lattice.size[axis] + at;
    }
    if (cell >= 0) cells.push_back(cell);
  }
}

void add_row_and_column(const Shape& shape, std::size_t row, std::size_t col, Cells& cells) {
  for (std::size_t c = 0; c < shape.cols; ++c) cells.push_back(row * shape.cols + c);
  for (std::size_t r = 0; r < shape.rows; ++r) {
    if (r != row) cells.push_back(r * shape.cols + col);
  }
}

void add_merlin_cells(std::size_t button, Cells& cells) {
  constexpr std::array<std::string_view, 9> kToggled = {"0134", "012",  "1245", "036", "13457",
                                                        "258",  "3467", "678",  "4578"};
  for (const char digit : kToggled.at(button)) cells.push_back(digit - '0');
}

constexpr std::size_t kHole = SIZE_MAX;

Cells number_cells(const BitMatrix& mask) {
  // The methods' estimates go by the cells, which may be far fewer than the holes.
  require_memory({}, static_cast<double>(sizeof(std::size_t) * mask.rows() * mask.cols()),
                 "numbering the mask's cells");
  Cells number(mask.rows() * mask.cols(), kHole);
  std::size_t next = 0;
  for (std::size_t row = 0; row < mask.rows(); ++row) {
    for_each_one(mask.row(row), [&](std::size_t col) { number[row * mask.cols() + col] = next++; });
  }
  return number;
}

}  // namespace

Lattice lattice_of(const Grid& grid) {
  const bool torus = grid.topology == Topology::torus;
  Lattice lattice{
      {static_cast<std::int64_t>(grid.shape.layers), static_cast<std::int64_t>(grid.shape.rows),
       static_cast<std::int64_t>(grid.shape.cols)},
      {torus, torus, grid.topology != Topology::grid},
      {}};
  std::vector<Point> steps;
  for (const Offset& offset : grid.rule.offsets()) {
    Point step = {offset.layer, offset.row, offset.col};
    bool reaches = true;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const std::int64_t size = lattice.size[axis];
      if (lattice.ring[axis]) {
        const std::int64_t forward = (step[axis] % size + size) % size;
        step[axis] = forward > size / 2 ? forward - size : forward;
      }
      reaches = reaches && std::abs(step[axis]) < size;
    }
    if (reaches) steps.push_back(step);
  }
  std::sort(steps.begin(), steps.end());
  for (const Point& step : steps) {
    if (!lattice.steps.empty() && lattice.steps.back() == step) {
      lattice.steps.pop_back();
    } else {
      lattice.steps.push_back(step);
    }
  }
  return lattice;
}

void validate(const Grid& grid) {
  const Shape& shape = grid.shape;
  for (const std::uint64_t side : {shape.rows, shape.cols, shape.layers}) {
    if (side == 0 || side > kMaxSide) {
      throw InputError(fmt::format("a side of {} is not between 1 and 2^62", to_string(shape)));
    }
  }
  const Rule::Kind kind = grid.rule.kind();
  if (shape.layers > 1 && kind != Rule::Kind::plus && kind != Rule::Kind::neighbours) {
    throw InputError(fmt::format("the solid {} takes the plus or the neighbours rule, not {}",
                                 to_string(shape), grid.rule.name()));
  }
  if (kind == Rule::Kind::merlin && shape != Shape{3, 3}) {
    throw InputError(fmt::format("the merlin rule is for 3x3 only, not {}", to_string(shape)));
  }
  if (kind == Rule::Kind::merlin && grid.topology != Topology::grid) {
    throw InputError(fmt::format("the merlin rule has no {} form", name_of(grid.topology)));
  }
  if (grid.mask && (grid.mask->cols() != shape.cols ||
                    grid.mask->rows() != __uint128_t{shape.rows} * shape.layers)) {
    throw InputError(fmt::format("the mask is {}x{}, which does not fit the size {}",
                                 grid.mask->rows(), grid.mask->cols(), to_string(shape)));
  }
}

void for_each_button(const Grid& grid, const Puzzle::ButtonVisitor& visit) {
  const Lattice lattice = lattice_of(grid);
  const Cells number = grid.mask ? number_cells(*grid.mask) : Cells{};
  const auto [rows, cols, layers] = grid.shape;
  Cells cells;
  for (std::size_t cell = 0; cell < layers * rows * cols; ++cell) {
    if (grid.mask && number[cell] == kHole) continue;
    const auto row = static_cast<std::int64_t>(cell / cols % rows);
    const auto col = static_cast<std::int64_t>(cell % cols);
    cells.clear();
    if (grid.rule.kind() == Rule::Kind::row_col) {
      add_row_and_column(grid.shape, row, col, cells);
    } else if (grid.rule.kind() == Rule::Kind::merlin) {
      add_merlin_cells(cell, cells);
    } else {
      add_stencil_cells(lattice, {static_cast<std::int64_t>(cell / cols / rows), row, col}, cells);
    }
    if (grid.mask) {
      for (std::size_t& reached : cells) reached = number[reached];
      std::erase(cells, kHole);
    }
    visit(grid.mask ? number[cell] : cell, cells);
  }
}

}  // namespace lightsout::detail
