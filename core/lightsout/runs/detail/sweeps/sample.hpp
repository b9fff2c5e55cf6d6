#pragma once

#include <cstdint>
#include <functional>
#include <random>
#include <vector>

namespace lightsout::runs {

/// `count` different indices below `size`, rising, or all of them if there are no more than that.
/// Half are singular if that many turn up: among `known_singular`, or else among random draws.
std::vector<std::uint64_t> draw_sample(std::uint64_t count, std::uint64_t size,
                                       const std::function<bool(std::uint64_t)>& is_singular,
                                       std::vector<std::uint64_t> known_singular,
                                       std::mt19937_64& random);

}  // namespace lightsout::runs
