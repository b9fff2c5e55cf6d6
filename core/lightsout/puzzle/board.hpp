#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include <lightsout/gf2/bit_matrix.hpp>

namespace lightsout {

/// A light's state, or how often a button is pressed: from 0 to the modulus less 1.
using Residue = std::uint32_t;

/// A state of the lights, or the presses of the buttons, as it is drawn: top row first, a solid's
/// layers one under another, and zero at each hole. Where there is no grid, it is a single row.
///
/// It has a plane for each binary digit of its cells, so with two states it is one packed matrix.
class PlaneBoard {
 public:
  PlaneBoard() = default;
  /// All zero.
  PlaneBoard(std::size_t rows, std::size_t cols) : low_(rows, cols) {}
  PlaneBoard(BitMatrix bits) : low_(std::move(bits)) {}
  /// The planes have one size, and the lowest digit comes first.
  PlaneBoard(BitMatrix low, std::vector<BitMatrix> higher);

  std::size_t rows() const { return low_.rows(); }
  std::size_t cols() const { return low_.cols(); }

  /// Indices are not checked.
  Residue get(std::size_t row, std::size_t col) const {
    Residue value = 0;
    for (auto plane = higher_.rbegin(); plane != higher_.rend(); ++plane)
      value = (value | (plane->get(row, col) ? 1 : 0)) << 1;
    return value | (low_.get(row, col) ? 1 : 0);
  }
  void set(std::size_t row, std::size_t col, Residue value = 1);

  /// Whether every cell is 0 or 1.
  bool is_binary() const;
  /// The packed cells, with no copy. Throws InputError unless the board is binary.
  const BitMatrix& bits() const& { return require_binary(), low_; }
  BitMatrix bits() && { return require_binary(), std::move(low_); }

  /// The number of cells that are not zero.
  std::size_t count() const;
  /// The sum of the cells, which for a solution is its presses.
  std::uint64_t sum() const;
  PlaneBoard top_row() const;
  /// The rows, joined by '/'. If a cell passes 9, blanks stand between the cells.
  std::string to_string() const;

  friend bool operator==(const PlaneBoard& a, const PlaneBoard& b);

 private:
  void require_binary() const;

  BitMatrix low_;
  std::vector<BitMatrix> higher_;
};

}  // namespace lightsout
