#pragma once

#include <optional>

#include <lightsout/puzzle/puzzle.hpp>

namespace lightsout {

/// A state of the lights, or a set of buttons, as it is drawn: top row first, a solid's layers one
/// under another, and zero at each hole. Where there is no grid, it is a single row.
using Board = BitMatrix;

/// Where a puzzle's lights, or its buttons, stand on a Board.
class Layout {
 public:
  static Layout of_lights(const Puzzle& puzzle) { return {puzzle, puzzle.lights()}; }
  static Layout of_buttons(const Puzzle& puzzle) { return {puzzle, puzzle.buttons()}; }

  const Shape& shape() const { return shape_; }
  /// These two are for drawing.
  Figure figure() const { return figure_; }
  Topology topology() const { return topology_; }
  /// The size of a Board.
  std::size_t rows() const { return shape_.rows * shape_.layers; }
  std::size_t cols() const { return shape_.cols; }
  /// The number of lights or buttons.
  std::size_t size() const { return size_; }
  bool has_holes() const { return mask_.has_value(); }
  bool is_hole(std::size_t row, std::size_t col) const { return mask_ && !mask_->get(row, col); }

  /// Every cell on.
  Board all_on() const;
  /// Throws InputError unless the board has this size, and no lit hole.
  void require_fit(const Board& board) const;

  /// Between a Board and its cells in the puzzle's order. A wrong size throws InputError.
  Board to_board(const BitVector& cells) const;
  BitVector to_vector(const Board& board) const;

 private:
  Layout(const Puzzle& puzzle, std::size_t size);

  Shape shape_;
  std::size_t size_;
  std::optional<BitMatrix> mask_;
  Figure figure_;
  Topology topology_;
};

}  // namespace lightsout
