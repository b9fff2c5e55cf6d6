// The nullity and the quiet patterns by one method, with no check. Each throws InputError if the
// method does not fit the puzzle, and LimitError if memory is short.
#pragma once

#include <cstdint>

#include <lightsout/methods/method.hpp>

namespace lightsout::detail {

std::uint64_t nullity_by(const Puzzle& puzzle, Method method, const Context& context = {});
/// The same, but a matrix that the puzzle stores is eliminated in place.
std::uint64_t nullity_by(Puzzle&& puzzle, Method method, const Context& context = {});

BitMatrix quiet_patterns_by(const Puzzle& puzzle, Method method, const Context& context = {});

}  // namespace lightsout::detail
