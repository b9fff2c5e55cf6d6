#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace lightsout::detail {

/// The least number whose powers are all the units modulo `power`, a power of the odd `prime`.
std::uint64_t primitive_root(std::uint64_t prime, std::uint64_t power);

/// The exponents that take a primitive root to each of the units. Time and memory go as the square
/// root of the largest prime in the number of units.
std::vector<std::uint64_t> logarithms(std::span<const std::uint64_t> units, std::uint64_t root,
                                      std::uint64_t prime, std::uint64_t power);

}  // namespace lightsout::detail
