#include <algorithm>

#include <fmt/core.h>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/modular/puzzle.hpp>
#include <lightsout/puzzle/geometry.hpp>

namespace lightsout::modular {

namespace {

using Entry = IntegerMatrix::Entry;

void require_inside(const IntegerMatrix& matrix) {
  for (const Entry& entry : matrix.entries) {
    if (entry.row >= matrix.rows || entry.col >= matrix.cols)
      throw InputError("an entry lies outside its matrix");
  }
}

lightsout::Puzzle frame_of(Grid grid, const IntegerMatrix& stencil) {
  require_inside(stencil);
  BitMatrix reach(stencil.rows, stencil.cols);
  for (const Entry& entry : stencil.entries) reach.set(entry.row, entry.col);
  grid.rule = Rule::from_stencil(reach);
  return lightsout::Puzzle(std::move(grid));
}

lightsout::Puzzle frame_of(const IntegerMatrix& matrix) {
  require_inside(matrix);
  lightsout::detail::require_memory({}, 32 * static_cast<double>(matrix.cols), "the matrix");
  return {matrix.rows, std::vector<std::vector<std::size_t>>(matrix.cols)};
}

}  // namespace

struct Puzzle::Amounts {
  // A stencil: each step, and what it adds.
  std::vector<std::pair<Offset, std::int64_t>> steps = {};
  // A matrix, in the order of its columns.
  std::vector<Entry> entries = {};

  void for_each_cell(const Grid& grid, const ButtonVisitor& visit) const {
    const Geometry geometry(grid.shape, grid.topology);
    const auto cols = static_cast<std::int64_t>(grid.shape.cols);
    // On a board with holes, each place's number among the cells.
    std::vector<std::size_t> numbers;
    const auto is_cell = [&](const Offset& at) {
      return !grid.mask || grid.mask->get(at.row, at.col);
    };
    const auto for_each_place = [&](const auto& use) {
      for (Offset at; at.row < static_cast<std::int64_t>(grid.shape.rows); ++at.row) {
        for (at.col = 0; at.col < cols; ++at.col) use(at);
      }
    };
    if (std::size_t next = 0; grid.mask)
      for_each_place([&](const Offset& at) { numbers.push_back(is_cell(at) ? next++ : 0); });
    const auto number_of = [&](const Offset& at) -> std::size_t {
      return grid.mask ? numbers[at.row * cols + at.col] : at.row * cols + at.col;
    };
    std::vector<Effect> effects;
    for_each_place([&](const Offset& at) {
      if (!is_cell(at)) return;
      effects.clear();
      for (const auto& [step, amount] : steps) {
        const std::optional<Offset> to = geometry.step(at, step);
        if (to && is_cell(*to)) effects.push_back({number_of(*to), amount});
      }
      visit(number_of(at), effects);
    });
  }

  void for_each_column(std::size_t buttons, const ButtonVisitor& visit) const {
    std::vector<Effect> effects;
    for (std::size_t button = 0, next = 0; button < buttons; ++button) {
      for (effects.clear(); next < entries.size() && entries[next].col == button; ++next)
        effects.push_back({entries[next].row, entries[next].value});
      visit(button, effects);
    }
  }
};

Puzzle::Puzzle(lightsout::Puzzle frame) : frame_(std::move(frame)) {}

Puzzle::Puzzle(Grid grid, const IntegerMatrix& stencil)
    : frame_(frame_of(std::move(grid), stencil)) {
  Amounts amounts;
  for (const auto& [row, col, value] : stencil.entries) {
    amounts.steps.emplace_back(Offset{static_cast<std::int64_t>(row - stencil.rows / 2),
                                      static_cast<std::int64_t>(col - stencil.cols / 2)},
                               value);
  }
  amounts_ = std::make_shared<const Amounts>(std::move(amounts));
}

Puzzle::Puzzle(IntegerMatrix matrix) : frame_(frame_of(matrix)) {
  std::ranges::sort(matrix.entries, {}, &Entry::col);
  amounts_ = std::make_shared<const Amounts>(Amounts{.entries = std::move(matrix.entries)});
}

void Puzzle::for_each_button(const ButtonVisitor& visit) const {
  const Grid* grid = frame_.grid();
  if (amounts_) {
    return grid != nullptr ? amounts_->for_each_cell(*grid, visit)
                           : amounts_->for_each_column(buttons(), visit);
  }
  std::vector<Effect> effects;
  const auto add_ones = [&](std::size_t button, std::span<const std::size_t> lights) {
    effects.clear();
    for (const std::size_t light : lights) effects.push_back({light, 1});
    visit(button, effects);
  };
  // The frame itself would cancel a light that is hit twice.
  if (grid == nullptr) return frame_.for_each_button(add_ones);
  Geometry(grid->shape, grid->topology, grid->mask).for_each_press(grid->rule, add_ones);
}

}  // namespace lightsout::modular
