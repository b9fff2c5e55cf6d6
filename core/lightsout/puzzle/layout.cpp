#include <fmt/core.h>

#include <lightsout/base/error.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/puzzle/layout.hpp>

namespace lightsout {

Layout::Layout(const Puzzle& puzzle, std::size_t size)
    : shape_(puzzle.shape().value_or(Shape{1, size})),
      size_(size),
      mask_(puzzle.grid() != nullptr ? puzzle.grid()->mask : std::nullopt),
      figure_(puzzle.figure()),
      topology_(puzzle.grid() != nullptr ? puzzle.grid()->topology : Topology::grid) {}

Board Layout::all_on() const {
  if (mask_) return *mask_;
  Board board(rows(), cols());
  const BitVector lit(cols(), true);
  for (std::size_t row = 0; row < rows(); ++row) board.set_row(row, lit);
  return board;
}

void Layout::require_fit(const Board& board) const {
  if (board.rows() != rows() || board.cols() != cols()) {
    throw InputError(fmt::format("the board is {}x{}, and the puzzle takes {}x{}", board.rows(),
                                 board.cols(), rows(), cols()));
  }
  for (std::size_t row = 0; mask_ && row < rows(); ++row) {
    detail::for_each_one(board.row(row), [&](std::size_t col) {
      if (is_hole(row, col))
        throw InputError(fmt::format("r{}c{} is on, but is a hole", row + 1, col + 1));
    });
  }
}

Board Layout::to_board(const BitVector& cells) const {
  if (cells.size() != size_) {
    throw InputError(fmt::format("the puzzle has {} cells, not {}", size_, cells.size()));
  }
  Board board(rows(), cols());
  for (std::size_t row = 0, next = 0; row < rows(); ++row) {
    if (mask_) {
      detail::for_each_one(mask_->row(row),
                           [&](std::size_t col) { board.set(row, col, cells.get(next++)); });
    } else {
      detail::add_bits(board.row(row), 0, cells.words(), row * cols(), cols());
    }
  }
  return board;
}

BitVector Layout::to_vector(const Board& board) const {
  require_fit(board);
  BitVector cells(size_);
  for (std::size_t row = 0, next = 0; row < rows(); ++row) {
    if (mask_) {
      detail::for_each_one(mask_->row(row),
                           [&](std::size_t col) { cells.set(next++, board.get(row, col)); });
    } else {
      detail::add_bits(cells.words(), row * cols(), board.row(row), 0, cols());
    }
  }
  return cells;
}

}  // namespace lightsout
