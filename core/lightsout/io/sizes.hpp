#pragma once

#include <string_view>
#include <vector>

#include <lightsout/puzzle/shape.hpp>

namespace lightsout {

/// Both ends are included.
struct Interval {
  std::uint64_t first = 1;
  std::uint64_t last = 1;

  std::uint64_t count() const { return last - first + 1; }
};

/// The sizes between two commas.
struct SizeRange {
  Interval rows;
  Interval cols;
  Interval layers;
  /// How many sides were written. With one, the sizes are squares and `cols` equals `rows`.
  int sides = 1;

  std::uint64_t count() const;
  /// Sizes go by rows, then columns, then layers.
  Shape at(std::uint64_t index) const;
};

/// Reads sizes such as "5", "5x7", "4x4x4", "1..100", "1..50x1..50" or "5,9x3". A number may be
/// any that `parse_integer` takes. Throws InputError, or LimitError past 2^62 sizes in a range.
std::vector<SizeRange> parse_sizes(std::string_view text);

/// The same for exactly one size.
Shape parse_shape(std::string_view text);

}  // namespace lightsout
