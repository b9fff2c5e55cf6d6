#include <numeric>

#include <fmt/core.h>

#include <lightsout/base/error.hpp>
#include <lightsout/modular/board.hpp>

namespace lightsout::modular {

Board::Board(const BitMatrix& bits) : Board(bits.rows(), bits.cols()) {
  for (std::size_t row = 0; row < rows_; ++row) {
    for (std::size_t col = 0; col < cols_; ++col) at(row, col) = bits.get(row, col) ? 1 : 0;
  }
}

Board::Board(const Layout& layout, std::span<const Residue> cells)
    : Board(layout.rows(), layout.cols()) {
  if (cells.size() != layout.size())
    throw InputError(fmt::format("the puzzle has {} cells, not {}", layout.size(), cells.size()));
  for (std::size_t row = 0, next = 0; row < rows_; ++row) {
    for (std::size_t col = 0; col < cols_; ++col) {
      if (!layout.is_hole(row, col)) at(row, col) = cells[next++];
    }
  }
}

std::uint64_t Board::sum() const {
  return std::accumulate(cells_.begin(), cells_.end(), std::uint64_t{0});
}

void Board::require_fit(const Layout& layout, Residue modulus) const {
  if (rows_ != layout.rows() || cols_ != layout.cols()) {
    throw InputError(fmt::format("the board is {}x{}, and the puzzle takes {}x{}", rows_, cols_,
                                 layout.rows(), layout.cols()));
  }
  for (std::size_t row = 0; row < rows_; ++row) {
    for (std::size_t col = 0; col < cols_; ++col) {
      const Residue value = at(row, col);
      if (value >= modulus) {
        throw InputError(fmt::format("r{}c{} is {}, and mod {} a cell is from 0 to {}", row + 1,
                                     col + 1, value, modulus, modulus - 1));
      }
      if (value != 0 && layout.is_hole(row, col))
        throw InputError(fmt::format("r{}c{} is {}, but is a hole", row + 1, col + 1, value));
    }
  }
}

std::vector<Residue> Board::to_vector(const Layout& layout) const {
  std::vector<Residue> cells;
  cells.reserve(layout.size());
  for (std::size_t row = 0; row < rows_; ++row) {
    for (std::size_t col = 0; col < cols_; ++col) {
      if (!layout.is_hole(row, col)) cells.push_back(at(row, col));
    }
  }
  return cells;
}

}  // namespace lightsout::modular
