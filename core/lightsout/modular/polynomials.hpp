// The plus rule's nullity by a gcd, and the sieve's counts. Only a build with FLINT has these.
#pragma once

#include <cmath>
#include <map>
#include <mutex>
#include <span>
#include <vector>

#include <lightsout/base/context.hpp>
#include <lightsout/modular/ring.hpp>
#include <lightsout/nullity/detail/ratios.hpp>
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

/// Counts for the sieve, mod an odd prime, and keeps its counts. Several threads may use one.
class PointCounter {
 public:
  explicit PointCounter(Residue prime) : prime_(prime) {}

  /// As in a SievePrime. Throws LimitError if an order is too large to count.
  std::vector<std::uint64_t> count(std::span<const detail::Order> orders, const Context& context,
                                   bool last);

 private:
  std::optional<std::uint64_t> known(std::uint64_t order);
  std::uint64_t count(const detail::Order& k, const Context& context);

  Residue prime_;
  std::mutex counting_;
  std::map<std::uint64_t, std::uint64_t> counts_;
};

/// The eigenvalues of the points whose order divides this even one. Points with a coordinate of 1
/// or -1 are left out.
std::uint64_t points_by_gcd(std::uint64_t order, Residue prime, const Context& context);
/// The same, or nothing if the ratio's polynomial is zero.
std::optional<std::uint64_t> points_by_ratio(std::uint64_t order, const detail::Ratio& ratio,
                                             Residue prime, const Context& context);

}  // namespace lightsout::modular
