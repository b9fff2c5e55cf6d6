#include <lightsout/base/error.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/puzzle/geometry.hpp>
#include <lightsout/puzzle/replay.hpp>

namespace lightsout {
namespace {

// Where a coordinate lands; -1 if that is off the board.
std::int64_t moved(std::uint64_t at, std::int64_t step, std::uint64_t cells, bool ring) {
  const auto size = static_cast<std::int64_t>(cells);
  const std::int64_t to = static_cast<std::int64_t>(at) + step;
  if (ring) return (to % size + size) % size;
  return to >= 0 && to < size ? to : -1;
}

// Adds a copy of the board, moved by each offset times `sign`.
Board spread(const Grid& grid, const Rings& rings, const Board& board, int sign) {
  const std::uint64_t rows = grid.shape.rows;
  const std::uint64_t cols = grid.shape.cols;
  Board result(board.rows(), cols);
  const std::vector<Offset> offsets = grid.rule.offsets();
  for (std::size_t line = 0; line < board.rows(); ++line) {
    for (const Offset& offset : offsets) {
      const std::int64_t layer =
          moved(line / rows, sign * offset.layer, grid.shape.layers, rings.layers);
      const std::int64_t row = moved(line % rows, sign * offset.row, rows, rings.rows);
      if (layer < 0 || row < 0) continue;
      const auto copy = [&](std::int64_t step) {
        const std::size_t lost = std::min<std::size_t>(std::abs(step), cols);
        detail::add_bits(result.row(layer * rows + row), step > 0 ? lost : 0, board.row(line),
                         step > 0 ? 0 : lost, cols - lost);
      };
      if (!rings.cols) {
        copy(sign * offset.col);
      } else {
        const std::int64_t step = moved(0, sign * offset.col, cols, true);
        copy(step);
        copy(step - static_cast<std::int64_t>(cols));
      }
    }
  }
  return result;
}

// A cell gets its row's parity and its column's, each of which has counted the cell itself.
Board spread_along_lines(const Board& board) {
  BitVector columns(board.cols());
  for (std::size_t row = 0; row < board.rows(); ++row) columns ^= board.row_vector(row);
  Board result(board.rows(), board.cols());
  for (std::size_t row = 0; row < board.rows(); ++row) {
    const BitVector cells = board.row_vector(row);
    result.set_row(row, cells ^ columns ^ BitVector(board.cols(), cells.count() % 2 != 0));
  }
  return result;
}

// The matrix times the board if `forward`, and otherwise its transpose.
Board apply(const Puzzle& puzzle, const Board& board, bool forward) {
  const Layout from = forward ? Layout::of_buttons(puzzle) : Layout::of_lights(puzzle);
  const Layout to = forward ? Layout::of_lights(puzzle) : Layout::of_buttons(puzzle);
  from.require_fit(board);
  // Whole rows are moved only where that is known to be right. All else goes button by button.
  const Grid* grid = puzzle.grid();
  const std::optional<Rings> rings = grid != nullptr ? rings_of(grid->topology) : std::nullopt;
  if (rings && (grid->rule.has_offsets() || grid->rule.kind() == Rule::Kind::row_col)) {
    Board result = grid->rule.has_offsets() ? spread(*grid, *rings, board, forward ? 1 : -1)
                                            : spread_along_lines(board);
    for (std::size_t i = 0; grid->mask && i < result.rows() * result.stride(); ++i) {
      result.data()[i] &= grid->mask->data()[i];
    }
    return result;
  }
  const BitVector given = from.to_vector(board);
  BitVector result(to.size());
  puzzle.for_each_button([&](std::size_t button, std::span<const std::size_t> lights) {
    for (const std::size_t light : lights) {
      if (given.get(forward ? button : light)) result.flip(forward ? light : button);
    }
  });
  return to.to_board(result);
}

}  // namespace

Board effect_of(const Puzzle& puzzle, const Board& presses) { return apply(puzzle, presses, true); }

Board buttons_disturbing(const Puzzle& puzzle, const Board& lights) {
  return apply(puzzle, lights, false);
}

bool overlap_is_odd(const Board& a, const Board& b) {
  if (a.rows() != b.rows() || a.cols() != b.cols()) throw InputError("the boards differ in size");
  Word shared = 0;
  for (std::size_t i = 0; i < a.rows() * a.stride(); ++i) shared ^= a.data()[i] & b.data()[i];
  return std::popcount(shared) % 2 != 0;
}

bool is_witness(const Puzzle& puzzle, const Board& change, const Board& witness) {
  return buttons_disturbing(puzzle, witness).count() == 0 && overlap_is_odd(change, witness);
}

}  // namespace lightsout
