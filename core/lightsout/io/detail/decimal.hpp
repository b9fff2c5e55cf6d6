#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace lightsout::detail {

/// A number such as 7, -0., 2.50 or 1.000e+00, taken exactly and not through floating point.
struct Decimal {
  bool negative = false;
  /// Its magnitude, if that is whole and below 2^64.
  std::optional<std::uint64_t> whole;

  bool is_zero() const { return whole == 0; }
  /// Its value, if that is one of 0, 1, 2, ...
  std::optional<std::uint64_t> natural() const {
    return negative && !is_zero() ? std::nullopt : whole;
  }
};

/// Nothing unless all of the text is a number.
std::optional<Decimal> parse_decimal(std::string_view text);

/// Nothing unless the text is digits alone, for a number below 2^64.
std::optional<std::uint64_t> parse_digits(std::string_view text);

}  // namespace lightsout::detail
