// f_0 = 0, f_1 = 1, f_(k+1) = x f_k + f_(k-1). A path of n cells has the characteristic polynomial
// f_(n+1).
#pragma once

#include <lightsout/gf2/detail/bits.hpp>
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

/// The same for a k of any size, given by its words from the lowest.
FibonacciPair fibonacci(std::span<const Word> k, bool shifted, const Polynomial& modulus,
                        const Context& context);

/// The square root of f_k, for odd k, which has each z + 1/z with z^k = 1, z != 1, as a simple
/// root. The other arguments are those of `fibonacci`.
Polynomial roots_of_order(std::uint64_t k, bool shifted, const Polynomial& modulus,
                          const Context& context);

/// f_k and f_(k+1) in any ring of characteristic 2, by f_2k = x f_k^2 and
/// f_(2k+1) = (f_k + f_(k+1))^2. `times_x` may leave its result unreduced for `reduce`.
template <class Element, class TimesX, class Reduce>
std::pair<Element, Element> by_doubling(std::span<const Word> k, Element one, TimesX times_x,
                                        Reduce reduce) {
  Element current{};
  Element next = reduce(std::move(one));
  for (std::size_t bit = bit_length(k); bit-- > 0;) {
    Element odd = reduce(square(current + next));
    if ((bits_at(k, bit) & 1) != 0) {
      next = reduce(times_x(square(next)));
      current = std::move(odd);
    } else {
      current = reduce(times_x(square(current)));
      next = std::move(odd);
    }
  }
  return {std::move(current), std::move(next)};
}

template <class Element, class TimesX, class Reduce>
std::pair<Element, Element> by_doubling(Word k, Element one, TimesX times_x, Reduce reduce) {
  return by_doubling(std::span<const Word>(&k, 1), std::move(one), times_x, reduce);
}

}  // namespace lightsout::detail
