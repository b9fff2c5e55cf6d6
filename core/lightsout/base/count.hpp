// Numbers as results have them: of any size, or known between bounds.
#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <vector>

namespace lightsout {

/// A whole number of any size.
struct Count {
  static Count of(std::uint64_t number) { return {std::to_string(number)}; }

  /// Throws LimitError past 2^20 bits.
  std::string in_full() const;
  /// Its magnitude in words of 64 bits, from the lowest. Throws as `in_full` does.
  std::vector<std::uint64_t> words() const;

  /// Its digits, after a minus sign if it is negative. A very large one is a product of powers
  /// instead, as in "2^7*3^2", or that less another which is at most half as large, as in
  /// "2^a-2^b".
  std::string text;

  friend bool operator==(const Count&, const Count&) = default;
};

/// By their values. Throws LimitError if both pass 2^20 bits, and are too close to tell apart.
std::strong_ordering compare(const Count& a, const Count& b);

/// Why a search ended.
enum class Ending { finished, not_asked, out_of_reach, timed_out, stopped };

/// What a search knows of a number, whether it finished or not. A witness reaches one of the two.
struct Bounds {
  Bounds(std::uint64_t lower = 0, std::uint64_t upper = 0)
      : lower_bound(lower), upper_bound(upper), proven(lower == upper) {}

  std::uint64_t lower_bound;
  std::uint64_t upper_bound;
  /// Whether the two are equal.
  bool proven;
};

/// As in "the fewest presses are not proven; they lie from 3 to 7".
inline std::string describe(const Bounds& bounds, const std::string& subject,
                            bool is_plural = true) {
  return subject + (is_plural ? " are not proven; they lie" : " is not proven; it lies") +
         " from " + std::to_string(bounds.lower_bound) + " to " +
         std::to_string(bounds.upper_bound);
}

}  // namespace lightsout
