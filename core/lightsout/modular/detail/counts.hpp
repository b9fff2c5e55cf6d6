#pragma once

#include <lightsout/modular/detail/ring.hpp>
#include <lightsout/modular/nullity.hpp>
#include <lightsout/questions/states.hpp>

namespace lightsout::modular {

/// From the number of quiet patterns.
StateCounts state_counts(const Puzzle& puzzle, const Ring& ring, const Nullity& nullity);

}  // namespace lightsout::modular
