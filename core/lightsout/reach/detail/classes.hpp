// The classes of states under free play, and a check of them that shares no code with that.
#pragma once

#include <lightsout/puzzle/results.hpp>

namespace lightsout::detail {

StateClasses find_classes(const Puzzle& puzzle, const Context& context);

/// Whether these are the classes of a puzzle of this nullity, by replay and counting alone.
bool classes_hold(const Puzzle& puzzle, std::uint64_t nullity, const StateClasses& classes,
                  const Context& context);

/// Whether this set of lights is odd on one of the checks, so that no presses change just those.
bool fails_a_check(const StateClasses& classes, const BitVector& change);

}  // namespace lightsout::detail
