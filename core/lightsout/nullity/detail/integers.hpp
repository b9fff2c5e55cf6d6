// Exact arithmetic on integers below 2^63.
#pragma once

#include <cstdint>
#include <vector>

#include <lightsout/gf2/detail/bits.hpp>

namespace lightsout::detail {

inline std::uint64_t multiply_mod(std::uint64_t a, std::uint64_t b, std::uint64_t modulus) {
  if ((a | b) >> 32 == 0) return a * b % modulus;
  return static_cast<std::uint64_t>(__uint128_t{a} * b % modulus);
}

std::uint64_t power_mod(std::uint64_t base, std::uint64_t exponent, std::uint64_t modulus);

/// Whether 2^exponent is 1 or -1 modulo the odd `modulus`.
bool two_power_is_unit_sign(std::uint64_t exponent, std::uint64_t modulus);

std::uint64_t floor_sqrt(std::uint64_t n);

/// The primes of n, rising, each as often as it divides n.
std::vector<std::uint64_t> prime_factors(std::uint64_t n);

/// The same, each once.
std::vector<std::uint64_t> distinct_primes(std::uint64_t n);

}  // namespace lightsout::detail
