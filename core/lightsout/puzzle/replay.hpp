// Replays presses, and checks witnesses, straight from the rule. It shares no code with the
// solvers. A board that does not fit the puzzle throws InputError.
#pragma once

#include <lightsout/puzzle/game.hpp>

namespace lightsout {

/// The lights that these presses change.
BitMatrix effect_of(const Puzzle& puzzle, const BitMatrix& presses);

/// What these presses add to each light.
Board effect_of(const Game& game, const Board& presses);

/// For each button, what it adds to the sum of the lights with these weights.
Board disturbance_of(const Game& game, const Board& weights);

/// The sum of a board's cells, each times its weight.
Residue weighted_sum(const Board& board, const Board& weights, Residue modulus);

/// Whether the weights prove that no presses make this change: no button disturbs their sum, and
/// the change does.
bool is_witness(const Game& game, const Board& change, const Board& weights);

}  // namespace lightsout
