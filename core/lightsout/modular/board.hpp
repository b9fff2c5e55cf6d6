#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <lightsout/puzzle/layout.hpp>

namespace lightsout::modular {

/// A light's state, or how often a button is pressed: from 0 to the modulus less 1.
using Residue = std::uint32_t;

/// A residue for each cell, laid out as a board of bits is: top row first, and zero at each hole.
class Board {
 public:
  Board() = default;
  Board(std::size_t rows, std::size_t cols) : rows_(rows), cols_(cols), cells_(rows * cols) {}
  explicit Board(const BitMatrix& bits);
  /// From a residue for each light or button, in the puzzle's order. A wrong number of them throws
  /// InputError.
  Board(const Layout& layout, std::span<const Residue> cells);

  std::size_t rows() const { return rows_; }
  std::size_t cols() const { return cols_; }
  Residue& at(std::size_t row, std::size_t col) { return cells_[row * cols_ + col]; }
  Residue at(std::size_t row, std::size_t col) const { return cells_[row * cols_ + col]; }
  /// Row by row, holes included.
  std::span<Residue> cells() { return cells_; }
  std::span<const Residue> cells() const { return cells_; }

  /// For a solution, this is its presses.
  std::uint64_t sum() const;

  /// Throws InputError unless the board has this layout, and every cell is below the modulus.
  void require_fit(const Layout& layout, Residue modulus) const;
  /// The cells in the puzzle's order. The board must fit.
  std::vector<Residue> to_vector(const Layout& layout) const;

  friend bool operator==(const Board&, const Board&) = default;

 private:
  std::size_t rows_ = 0;
  std::size_t cols_ = 0;
  std::vector<Residue> cells_;
};

}  // namespace lightsout::modular
