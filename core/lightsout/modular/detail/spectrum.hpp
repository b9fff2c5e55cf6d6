// The plus rule by polynomials. Its matrix is S X + X T + X, for the adjacency matrices S and T of
// the two axes. With f(0) = 0, f(1) = 1 and f(j+1) = x f(j) - f(j-1), a path of n cells has the
// characteristic polynomial f(n+1).
#pragma once

#include <optional>

#include <lightsout/base/context.hpp>
#include <lightsout/modular/detail/flint.hpp>
#include <lightsout/modular/detail/ring.hpp>
#include <lightsout/modular/puzzle.hpp>

namespace lightsout::modular {

struct Axis {
  std::uint64_t cells;
  bool is_ring;
};

/// A flat board without holes, under the plus or the neighbours rule.
struct AxisPair {
  /// Nothing for any other puzzle.
  static std::optional<AxisPair> of(const Puzzle& puzzle);

  Axis shorter;
  Axis longer;
  /// What a press adds to its own cell.
  int centre;
};

/// Mod an odd prime.
std::uint64_t nullity_by_gcd(const AxisPair& axes, Residue prime, const Context& context);

Integer determinant_by_resultant(const AxisPair& axes, const Context& context);

/// f(n) and f(n+1) at a polynomial.
std::pair<ResiduePolynomial, ResiduePolynomial> path_polynomials(std::uint64_t n,
                                                                 const ResiduePolynomial& at,
                                                                 const Context& context);

/// Rough needs of a gcd of this degree.
double gcd_seconds(double degree);
constexpr double gcd_bytes(double degree) { return 400 * degree; }

}  // namespace lightsout::modular
