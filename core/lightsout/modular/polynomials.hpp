// The nullity of the plus rule by a gcd, and by a sieve. Only a build with FLINT has these.
//
// The sieve is that of docs/sieve.md, mod an odd prime p: the nullity of square grids under the
// plus rule.
//
// An eigenvalue of a path is z + 1/z for a root of unity z, and a quiet pattern comes from a point
// (z, w) of the curve z + 1/z + w + 1/w + 1 = 0. Both tests on a point's order hold with p for 2,
// so few orders need counting, and each count serves every size whose period it divides.
#pragma once

#include <cmath>
#include <map>
#include <mutex>

#include <lightsout/base/context.hpp>
#include <lightsout/modular/ring.hpp>
#include <lightsout/puzzle/puzzle.hpp>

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

/// Rough needs of a gcd of this degree.
inline double gcd_seconds(double degree) {
  return 5e-6 + 1e-8 * degree * std::pow(std::log2(degree + 2), 2);
}
constexpr double gcd_bytes(double degree) { return 400 * degree; }

/// Keeps its counts. Several threads may use one.
class Sieve {
 public:
  explicit Sieve(Residue prime) : ring_(prime) {}

  /// Throws LimitError if the period has a divisor that is too large to count.
  std::uint64_t nullity(std::uint64_t side, const Context& context);

 private:
  std::uint64_t points_of_order(std::uint64_t order, const Context& context);

  Ring ring_;
  std::mutex counting_;
  std::map<std::uint64_t, std::uint64_t> counts_;
};

/// The divisors of a period, coprime to the prime, that pass both tests; in rising order.
std::vector<std::uint64_t> surviving_orders(std::uint64_t period, Residue prime);

/// The eigenvalues of the points whose order divides this one, by a gcd. Points with a coordinate
/// of 1 or -1 are left out.
std::uint64_t points_by_gcd(std::uint64_t order, const Ring& field, const Context& context);

}  // namespace lightsout::modular
