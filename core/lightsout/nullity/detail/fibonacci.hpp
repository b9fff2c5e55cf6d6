// The plus rule by polynomials: f_0 = 0, f_1 = 1, f_(k+1) = x f_k + f_(k-1). The characteristic
// polynomial of a path of n cells is f_(n+1). docs/algorithms.md has the statements used here.
#pragma once

#include <lightsout/gf2/polynomial.hpp>
#include <lightsout/puzzle/shape.hpp>

namespace lightsout::detail {

/// f_k and f_(k+1).
struct FibonacciPair {
  Polynomial current;
  Polynomial next;
};

/// At x, or at x + 1 if `shifted`; modulo `modulus` unless that is zero.
FibonacciPair fibonacci(std::uint64_t k, bool shifted = false, const Polynomial& modulus = {},
                        const Context& context = {});

/// The nullity of the plus rule on a flat board.
std::uint64_t nullity_by_gcd(const Shape& shape, Topology topology, const Context& context);

/// The degree that sets the time and memory of `nullity_by_gcd`.
double gcd_degree_bound(const Shape& shape, Topology topology);

}  // namespace lightsout::detail
