// f_0 = 0, f_1 = 1, f_(k+1) = x f_k + f_(k-1). A path of n cells has the characteristic polynomial
// f_(n+1).
#pragma once

#include <bit>

#include <lightsout/gf2/polynomial.hpp>

namespace lightsout::detail {

/// f_k and f_(k+1).
struct FibonacciPair {
  Polynomial current;
  Polynomial next;
};

/// At x, or at x + 1 if `shifted`; modulo `modulus` unless that is zero.
FibonacciPair fibonacci(std::uint64_t k, bool shifted = false, const Polynomial& modulus = {},
                        const Context& context = {});

/// f_k and f_(k+1) in any ring of characteristic 2, by f_2k = x f_k^2 and
/// f_(2k+1) = (f_k + f_(k+1))^2. `times_x` may leave its result unreduced for `reduce`.
template <class Element, class TimesX, class Reduce>
std::pair<Element, Element> by_doubling(std::uint64_t k, Element one, TimesX times_x,
                                        Reduce reduce) {
  Element current{};
  Element next = reduce(std::move(one));
  for (int bit = static_cast<int>(std::bit_width(k)) - 1; bit >= 0; --bit) {
    Element odd = reduce(square(current + next));
    if ((k >> bit & 1) != 0) {
      next = reduce(times_x(square(next)));
      current = std::move(odd);
    } else {
      current = reduce(times_x(square(current)));
      next = std::move(odd);
    }
  }
  return {std::move(current), std::move(next)};
}

}  // namespace lightsout::detail
