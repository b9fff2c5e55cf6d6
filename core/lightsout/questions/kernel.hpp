// The nullity and the quiet patterns, with a check if that is asked for.
#pragma once

#include <lightsout/nullity/nullity.hpp>
#include <lightsout/nullity/quiet_patterns.hpp>
#include <lightsout/questions/options.hpp>

namespace lightsout {

std::uint64_t nullity(Puzzle puzzle, const Options& options, const Context& context = {});

BitMatrix quiet_patterns(const Puzzle& puzzle, const Options& options, const Context& context = {});

}  // namespace lightsout
