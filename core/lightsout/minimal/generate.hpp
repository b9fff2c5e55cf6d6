// Random changes that presses can make. A seed means the same boards on every platform.
#pragma once

#include <optional>

#include <lightsout/minimal/minimizer.hpp>

namespace lightsout {

/// Uniform among the changes that can be made. Each `index` gives another draw.
Board random_solvable(const Puzzle& puzzle, std::uint64_t seed, std::uint64_t index = 0);

/// A change whose fewest presses are exactly `presses`, or nothing if the search finds none.
/// `minimizer` is the puzzle's. Throws LimitError if it cannot prove a minimum.
std::optional<Board> random_with_minimum(const Puzzle& puzzle, const Minimizer& minimizer,
                                         std::uint64_t presses, std::uint64_t seed,
                                         std::uint64_t index = 0, const Context& context = {});

}  // namespace lightsout
