// Ways to solve a puzzle by hand. Sets of lights are rows, in the puzzle's order.
#pragma once

#include <vector>

#include <lightsout/puzzle/game.hpp>
#include <lightsout/puzzle/puzzle.hpp>
#include <lightsout/puzzle/results.hpp>

namespace lightsout {

/// Whether pressing under each lit light clears its row, and leaves the rows above alone.
bool can_chase_by_hand(const Puzzle& puzzle);

/// Throws InputError unless the puzzle can be chased by hand.
ChaseTable chase_table(const Puzzle& puzzle, const Context& context = {});

/// Presses `top_row`, and then under each lit light, row by row.
Chased chase_by_hand(const Puzzle& puzzle, BitMatrix lights, const BitVector& top_row);

/// With rules for the first `buttons` buttons. Where there is a choice, the sets are small.
ParityRules parity_rules(const Puzzle& puzzle, std::size_t buttons, const Context& context = {});

/// For each button: detours that cover every state from which one exists. None is longer than the
/// hardest state needs, and of such sets it is a smallest. The restriction is `lit` or `unlit`.
/// Throws InputError if it is another, and LimitError past 9 buttons.
std::vector<Detour> find_detours(const Puzzle& puzzle, Restriction only,
                                 const Context& context = {});

}  // namespace lightsout
