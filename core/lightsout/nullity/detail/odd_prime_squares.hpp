// The nullity of a square grid mod an odd prime p, from its common roots.
#pragma once

#include <array>
#include <cstdint>

namespace lightsout::detail {

/// With the period p^s k, a path has each root p^s times, and 2 and -2 each (p^s - 1) / 2 times.
class OddPrimeSquares {
 public:
  explicit OddPrimeSquares(std::uint64_t prime);

  std::uint64_t nullity(std::uint64_t roots, std::uint64_t period) const;

  /// The least periods at which 2 and -2 meet their partners, which are -3 and 1.
  const std::array<std::uint64_t, 2>& end_periods() const { return end_periods_; }

 private:
  std::uint64_t prime_;
  std::array<std::uint64_t, 2> end_periods_;
};

}  // namespace lightsout::detail
