// The plus rule by polynomials. Its matrix is S X + X T + X, for the adjacency matrices S and T of
// the two axes. With f(0) = 0, f(1) = 1 and f(j+1) = x f(j) - f(j-1), a path of n cells has the
// characteristic polynomial f(n+1).
#pragma once

#include <optional>

#include <lightsout/base/context.hpp>
#include <lightsout/modular/flint/objects.hpp>
#include <lightsout/modular/polynomials.hpp>
#include <lightsout/modular/ring.hpp>
#include <lightsout/puzzle/game.hpp>

namespace lightsout::modular {

/// Mod a prime below 2^63.
std::uint64_t determinant_by_resultant(const AxisPair& axes, std::uint64_t prime,
                                       const Context& context);
/// The determinant's magnitude has no more bits.
double determinant_bits(const AxisPair& axes);

/// f(n) at a polynomial; modulo the divisor, if there is one.
ResiduePolynomial path_polynomial(std::uint64_t n, const ResiduePolynomial& at,
                                  const ResiduePolynomial* divisor, const Context& context);

}  // namespace lightsout::modular
