#pragma once

#include <lightsout/puzzle/shape.hpp>

namespace lightsout {

/// Both ends are included.
struct Interval {
  std::uint64_t first = 1;
  std::uint64_t last = 1;

  std::uint64_t count() const { return last - first + 1; }
};

/// Squares, or every choice of sides from their intervals.
struct SizeRange {
  Interval rows;
  Interval cols;
  Interval layers;
  /// How many sides were written. With one, the sizes are squares and `cols` equals `rows`.
  int sides = 1;

  static SizeRange of(const Shape& shape);

  std::uint64_t count() const;
  /// Sizes go by rows, then columns, then layers.
  Shape at(std::uint64_t index) const;
  /// The shape must be in the range.
  std::uint64_t index_of(const Shape& shape) const;
};

/// As in "5", "1..100" or "5x1..1000".
std::string to_string(const SizeRange& sizes);

}  // namespace lightsout
