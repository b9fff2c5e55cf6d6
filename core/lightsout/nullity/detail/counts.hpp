// Counting the roots a, other than 0 and 1, for which a + 1 is a root too.
#pragma once

#include <optional>

#include <lightsout/gf2/detail/polynomials.hpp>
#include <lightsout/nullity/detail/orders.hpp>

namespace lightsout::detail {

/// Up to this degree, only conjugate roots share a fingerprint.
inline constexpr std::uint64_t kExactFingerprintDegree = 64;

/// Those with a = z + 1/z and a + 1 = w + 1/w, where z and w have exactly these odd orders.
/// Takes time as the square of the smaller order.
std::uint64_t count_pair(std::uint64_t z_order, std::uint64_t w_order, const Context& context);

/// Throws LimitError if that is out of reach.
void require_countable_pair(std::uint64_t z_order, std::uint64_t w_order, const Context& context);

/// c(k) for each order k above 3: those for which the point (z, w) has order exactly k. Throws
/// LimitError before it starts if one of them is out of reach. `last` is as in a PieceJob.
std::vector<std::uint64_t> count_points(std::span<const Order> orders, const Context& context,
                                        bool last = true);

/// The part of c(k) that is roots of k's own degree, in the field of this irreducible modulus.
/// Takes the divisors of k, as `divisors_of` places them. Above `exact_degree`, the field confirms
/// each match of fingerprints.
std::uint64_t count_orbits(std::span<const Order> divisors, const SparseModulus& modulus,
                           const Context& context,
                           std::uint64_t exact_degree = kExactFingerprintDegree);

/// What that holds in memory.
double counting_bytes(const Order& k);

/// The sum of c(j) over the divisors j of k, if k is 2^r - 1 or 2^r + 1.
std::optional<std::uint64_t> closed_form_total(std::uint64_t k);

}  // namespace lightsout::detail
