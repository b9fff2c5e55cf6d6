// The third test that proves an order's count to be zero. It needs no field, and takes time with
// the number of orbits, not with the order. docs/sieve.md has the proof.
#pragma once

#include <algorithm>

#include <lightsout/gf2/polynomial.hpp>
#include <lightsout/nullity/detail/orders.hpp>

namespace lightsout::detail {

/// Different odd units modulo k whose ratio is a power of 2, up to sign.
struct Ratio {
  std::uint64_t a;
  std::uint64_t b;

  /// Of the ratio's polynomial, which has a root for each root that c(k) counts.
  std::uint64_t degree() const { return a * b - std::min(a, b); }
};

/// One of small degree, which is near the number of orbits. k is above 3.
Ratio small_ratio(const Order& k);

/// D_a(D_b(s) + 1) + D_b(D_a(s) + 1), for Dickson's polynomials D.
Polynomial polynomial_of(const Ratio& ratio);

/// False proves that c(k) counts no root of k's own degree. Takes the divisors of k, as
/// `divisors_of` places them.
bool passes_ratio_test(std::span<const Order> divisors, const Ratio& ratio, const Context& context);

}  // namespace lightsout::detail
