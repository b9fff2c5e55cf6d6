#include <fmt/core.h>

#include <lightsout/base/error.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/puzzle/layout.hpp>

namespace lightsout {

Layout::Layout(const Grid* grid, std::size_t size)
    : shape_(grid != nullptr ? grid->shape : Shape{1, size}),
      size_(size),
      mask_(grid != nullptr ? grid->mask : std::nullopt) {}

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
  if (board.rows() != rows() || board.cols() != cols()) {
    throw InputError(fmt::format("the board is {}x{}, and the puzzle takes {}x{}", board.rows(),
                                 board.cols(), rows(), cols()));
  }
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
