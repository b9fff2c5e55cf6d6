#pragma once

#include <functional>
#include <memory>

#include <lightsout/puzzle/shape.hpp>

namespace lightsout {

/// Both ends are included.
struct Interval {
  std::uint64_t first = 1;
  std::uint64_t last = 1;

  std::uint64_t count() const { return last - first + 1; }
};

/// Sizes in an order of their own: by steps, by a formula in n, or by antidiagonals.
struct SizeFamily {
  enum class Kind { steps, formula, antidiagonals };

  Kind kind;
  /// As `parse_sizes` takes it.
  std::string text;
  std::uint64_t count;
  std::function<Shape(std::uint64_t index)> at;
  /// The size at an index is term `first_n + step * index` of its sequence.
  std::uint64_t first_n = 1;
  std::uint64_t step = 1;
};

/// Squares, or every choice of sides from their intervals; or a family of those.
struct SizeRange {
  Interval rows;
  Interval cols;
  Interval layers;
  /// How many sides were written. With one, the sizes are squares and `cols` equals `rows`.
  int sides = 1;
  /// If set, the intervals only bound the sizes.
  std::shared_ptr<const SizeFamily> family = {};

  static SizeRange of(const Shape& shape);

  std::uint64_t count() const;
  /// Sizes go by rows, then columns, then layers.
  Shape at(std::uint64_t index) const;
  /// Every size within the intervals.
  SizeRange without_family() const { return {rows, cols, layers, sides}; }
  /// The shape must be in the range, which must be no family.
  std::uint64_t index_of(const Shape& shape) const;
};

/// As in "5", "1..100" or "5x1..1000".
std::string to_string(const SizeRange& sizes);

}  // namespace lightsout
