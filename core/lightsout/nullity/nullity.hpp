#pragma once

#include <cstdint>

#include <lightsout/methods/method.hpp>

namespace lightsout {

/// The dimension of the kernel: 2^nullity sets of buttons change no light.
/// Throws InputError if the method does not fit the puzzle, and LimitError if memory is short.
std::uint64_t nullity(const Puzzle& puzzle, Method method = Method::automatic,
                      const Context& context = {});

/// The same, but a matrix that the puzzle stores is eliminated in place.
std::uint64_t nullity(Puzzle&& puzzle, Method method = Method::automatic,
                      const Context& context = {});

}  // namespace lightsout
