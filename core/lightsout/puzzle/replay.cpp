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
BitMatrix spread(const Grid& grid, const Rings& rings, const BitMatrix& board, int sign) {
  const std::uint64_t rows = grid.shape.rows;
  const std::uint64_t cols = grid.shape.cols;
  BitMatrix result(board.rows(), cols);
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
BitMatrix spread_along_lines(const BitMatrix& board) {
  BitVector columns(board.cols());
  for (std::size_t row = 0; row < board.rows(); ++row) columns ^= board.row_vector(row);
  BitMatrix result(board.rows(), board.cols());
  for (std::size_t row = 0; row < board.rows(); ++row) {
    const BitVector cells = board.row_vector(row);
    result.set_row(row, cells ^ columns ^ BitVector(board.cols(), cells.count() % 2 != 0));
  }
  return result;
}

// The matrix times the board if `forward`, and otherwise its transpose.
BitMatrix apply(const Puzzle& puzzle, const BitMatrix& board, bool forward) {
  const Layout from = forward ? Layout::of_buttons(puzzle) : Layout::of_lights(puzzle);
  const Layout to = forward ? Layout::of_lights(puzzle) : Layout::of_buttons(puzzle);
  from.require_fit(board);
  // Whole rows are moved only where that is known to be right. All else goes button by button.
  const Grid* grid = puzzle.grid();
  const std::optional<Rings> rings = grid != nullptr ? rings_of(grid->topology) : std::nullopt;
  if (rings && (grid->rule.has_offsets() || grid->rule.kind() == Rule::Kind::row_col)) {
    BitMatrix result = grid->rule.has_offsets() ? spread(*grid, *rings, board, forward ? 1 : -1)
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

// sum + amount * times, from 0 to the modulus less 1.
Residue add_product(Residue sum, std::int64_t amount, Residue times, Residue modulus) {
  const std::uint64_t step = amount == 1 ? 1 : (amount % modulus + modulus) % modulus;
  return static_cast<Residue>((sum + step * times) % modulus);
}

Board apply(const Game& game, const Board& board, bool forward) {
  const Layout& from = (forward ? game.buttons : game.lights).layout();
  const Layout& to = (forward ? game.lights : game.buttons).layout();
  from.require_fit(board, game.modulus);
  if (game.modulus == 2) return apply(game.puzzle, board.bits(), forward);
  const std::vector<Residue> given = from.to_residues(board);
  std::vector<Residue> result(to.size());
  game.puzzle.for_each_effect([&](std::size_t button, std::span<const Effect> effects) {
    for (const auto& [light, amount] : effects) {
      Residue& sum = result[forward ? light : button];
      sum = add_product(sum, amount, given[forward ? button : light], game.modulus);
    }
  });
  return to.from_residues(result);
}

}  // namespace

BitMatrix effect_of(const Puzzle& puzzle, const BitMatrix& presses) {
  return apply(puzzle, presses, true);
}

Board effect_of(const Game& game, const Board& presses) { return apply(game, presses, true); }

Board disturbance_of(const Game& game, const Board& weights) { return apply(game, weights, false); }

Residue weighted_sum(const Board& board, const Board& weights, Residue modulus) {
  if (board.rows() != weights.rows() || board.cols() != weights.cols())
    throw InputError("the boards differ in size");
  if (modulus == 2) {
    const BitMatrix& cells = board.bits();
    const Word* chosen = weights.bits().data();
    Word shared = 0;
    for (std::size_t i = 0; i < cells.rows() * cells.stride(); ++i)
      shared ^= cells.data()[i] & chosen[i];
    return std::popcount(shared) % 2;
  }
  Residue sum = 0;
  for (std::size_t row = 0; row < board.rows(); ++row) {
    for (std::size_t col = 0; col < board.cols(); ++col)
      sum = add_product(sum, weights.get(row, col), board.get(row, col), modulus);
  }
  return sum;
}

bool is_witness(const Game& game, const Board& change, const Board& weights) {
  return disturbance_of(game, weights).count() == 0 &&
         weighted_sum(change, weights, game.modulus) != 0;
}

}  // namespace lightsout
