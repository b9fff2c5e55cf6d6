// Exact arithmetic on integers below 2^63.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

namespace lightsout::detail {

inline std::uint64_t multiply_mod(std::uint64_t a, std::uint64_t b, std::uint64_t modulus) {
  if ((a | b) >> 32 == 0) return a * b % modulus;
  return static_cast<std::uint64_t>(__uint128_t{a} * b % modulus);
}

std::uint64_t power_mod(std::uint64_t base, std::uint64_t exponent, std::uint64_t modulus);

/// Whether base^exponent is 1 or -1 modulo each of the odd moduli, whose products with the base are
/// below 2^64. Montgomery's products need no division, and those of several moduli overlap.
template <std::size_t N>
std::array<bool, N> power_is_unit_sign(std::uint64_t base, std::uint64_t exponent,
                                       const std::array<std::uint64_t, N>& moduli) {
  std::array<std::uint64_t, N> inverses;
  std::array<std::uint64_t, N> ones;
  for (std::size_t i = 0; i < N; ++i) {
    // That is right to five bits, and each round of Newton's method doubles them.
    inverses[i] = 3 * moduli[i] ^ 2;
    for (int round = 0; round < 4; ++round) inverses[i] *= 2 - moduli[i] * inverses[i];
    ones[i] = -moduli[i] % moduli[i];
  }
  std::array<std::uint64_t, N> powers = ones;
  for (int bit = static_cast<int>(std::bit_width(exponent)) - 1; bit >= 0; --bit) {
    const std::uint64_t factor = (exponent >> bit & 1) != 0 ? base : 1;
    for (std::size_t i = 0; i < N; ++i) {
      const __uint128_t product = __uint128_t{powers[i]} * (powers[i] * factor);
      const std::uint64_t multiple = static_cast<std::uint64_t>(product) * inverses[i];
      const std::uint64_t rest =
          static_cast<std::uint64_t>(product >> 64) -
          static_cast<std::uint64_t>(__uint128_t{multiple} * moduli[i] >> 64);
      powers[i] = std::min(rest, rest + moduli[i]);
    }
  }
  std::array<bool, N> found;
  for (std::size_t i = 0; i < N; ++i)
    found[i] = powers[i] == ones[i] || powers[i] == moduli[i] - ones[i];
  return found;
}

std::uint64_t floor_sqrt(std::uint64_t n);

/// The primes of n, rising, each as often as it divides n.
std::vector<std::uint64_t> prime_factors(std::uint64_t n);

/// The same, each once.
std::vector<std::uint64_t> distinct_primes(std::uint64_t n);

}  // namespace lightsout::detail
