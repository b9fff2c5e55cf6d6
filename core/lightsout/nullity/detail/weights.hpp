// The sieve's result for a set of sizes. An axis's period is its cells, plus one unless it is a
// ring. A board's common roots, other than those with z = 1 or -1, are the sum of the weights whose
// two orders divide its two periods.
#pragma once

#include <vector>

#include <lightsout/base/context.hpp>
#include <lightsout/nullity/sieve.hpp>
#include <lightsout/puzzle/puzzle.hpp>

namespace lightsout::detail {

struct Weight {
  std::uint64_t row_order;
  std::uint64_t col_order;
  std::uint64_t roots;
};

/// For boards whose two periods are equal.
std::vector<Weight> square_weights(const Interval& periods, const SievePrime& prime,
                                   const Context& context);

/// For every pair of periods. The time grows with the end of the longer interval, unless both are
/// single periods.
std::vector<Weight> rectangle_weights(const Interval& rows, const Interval& cols,
                                      const Context& context);

/// The periods up to `most`, coprime to the prime, that have common roots while none of their
/// proper divisors does, with those roots. With `skip_threes`, multiples of 3 are left out.
std::vector<Weight> primitive_weights(std::uint64_t most, bool skip_threes, const SievePrime& prime,
                                      const Context& context);

}  // namespace lightsout::detail
