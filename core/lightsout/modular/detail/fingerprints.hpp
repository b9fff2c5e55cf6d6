// Rules out an order of the sieve in time proportional to it, where a gcd would take a hundred
// times as long.
//
// Let z have that order, and let H be the group that p and -1 generate modulo it. The eigenvalue
// a = z^i + z^-i gets as its fingerprint the sums of the first powers of a + 1/2 over the orbit iH.
// Conjugates have one fingerprint, and that of -1 - a differs only in the sign of the odd powers.
#pragma once

#include <lightsout/base/context.hpp>
#include <lightsout/modular/detail/ring.hpp>

namespace lightsout::modular {

/// Whether they beat a gcd here. Their cost grows with the prime.
constexpr bool has_fingerprints(std::uint64_t order, Residue prime) {
  return prime < 100 && order >= 200 * prime && order >> 31 == 0;
}

/// False proves that the curve has no point of exactly this order. The order is above 2, and
/// coprime to the prime, which is odd and below 256.
bool fingerprints_match(std::uint64_t order, const Ring& field, const Context& context);

}  // namespace lightsout::modular
