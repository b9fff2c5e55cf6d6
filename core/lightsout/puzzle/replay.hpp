// Replays presses, and checks witnesses, straight from the rule. It shares no code with the
// solvers. A board that does not fit the puzzle throws InputError.
#pragma once

#include <lightsout/puzzle/layout.hpp>

namespace lightsout {

/// The lights that these presses change.
Board effect_of(const Puzzle& puzzle, const Board& presses);

/// The buttons that change an odd number of these lights.
Board buttons_disturbing(const Puzzle& puzzle, const Board& lights);

/// Whether the two boards have an odd number of cells in common.
bool overlap_is_odd(const Board& a, const Board& b);

/// Whether `witness` proves that no presses make this change.
bool is_witness(const Puzzle& puzzle, const Board& change, const Board& witness);

}  // namespace lightsout
