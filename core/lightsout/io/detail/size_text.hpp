// The grammar of sizes, apart from how large a side may be.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <lightsout/puzzle/size_range.hpp>

namespace lightsout::detail {

/// An interval, of which every step-th number is taken.
struct Stepped : Interval {
  std::uint64_t step = 1;

  std::uint64_t taken() const { return (last - first) / step + 1; }
  std::uint64_t at(std::uint64_t index) const { return first + step * index; }
  std::string text() const;
};

/// One range of sizes, as in "5x1..9" or "n x (n+1) for n = 1..50".
struct SizeText {
  /// Throws InputError.
  static SizeText of(std::string_view given);

  /// Up to three. With `n` they are formulas, and otherwise numbers or ranges.
  std::vector<std::string> sides;
  std::optional<Stepped> n = {};
  bool by_antidiagonals = false;
};

/// The parts of a side such as "1..99:2". Without a range, both ends are the number.
struct RangeText {
  /// Throws InputError if a part is missing.
  static RangeText of(std::string_view text);

  std::string_view first;
  std::string_view last;
  std::string_view step = "1";
};

/// Throws InputError unless it rises from `least` or more to at most 2^62.
Stepped parse_interval(std::string_view text, std::uint64_t least = 1);

}  // namespace lightsout::detail
