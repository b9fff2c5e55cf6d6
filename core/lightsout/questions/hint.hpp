#pragma once

#include <lightsout/questions/game_solver.hpp>

namespace lightsout {

/// The first button of a solution, by its number in the puzzle; under a restriction, one that may
/// be pressed now. There is none if the board is at its target, or has no solution.
std::optional<std::size_t> hint(const Game& game, const Solution& solution);

}  // namespace lightsout
