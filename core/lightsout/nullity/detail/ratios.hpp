// The third test that proves an order's count to be zero. It needs no field, and takes time with
// the number of orbits, not with the order. docs/sieve.md has the proof.
#pragma once

#include <algorithm>

#include <lightsout/gf2/polynomial.hpp>
#include <lightsout/nullity/detail/orders.hpp>

namespace lightsout::detail {

/// Different numbers, coprime to k and to p, whose ratio modulo k is a power of p, up to sign.
struct Ratio {
  std::uint64_t a;
  std::uint64_t b;

  /// Of the ratio's polynomial mod 2, which has a root for each root that c(k) counts.
  std::uint64_t degree() const { return a * b - std::min(a, b); }
};

/// One of small degree, which is near the number of orbits. k is above 3. Mod an odd prime
/// there may be none, and the degree is then about k.
Ratio small_ratio(const Order& k, std::uint64_t p = 2);

/// D_a(D_b(s) + 1) + D_b(D_a(s) + 1), for Dickson's polynomials D.
Polynomial polynomial_of(const Ratio& ratio);

/// False proves that c(k) counts no root of k's own degree. Takes the divisors of k, as
/// `divisors_of` places them.
bool passes_ratio_test(std::span<const Order> divisors, const Ratio& ratio, const Context& context);

}  // namespace lightsout::detail
