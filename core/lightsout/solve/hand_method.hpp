// Ways to solve a puzzle by hand. Sets of lights are rows, in the puzzle's order.
#pragma once

#include <vector>

#include <lightsout/puzzle/layout.hpp>

namespace lightsout {

/// Whether pressing under each lit light clears its row, and leaves the rows above alone.
bool can_chase_by_hand(const Puzzle& puzzle);

/// From the lights that chasing leaves in the bottom row, to the top-row presses that cure them.
struct ChaseTable {
  struct Entry {
    BitVector leftover;
    BitVector top_row;
  };

  /// If complete, there is an entry for each leftover of a solvable board, but for the empty one.
  /// Otherwise each entry is the only one with its first lit light, and a leftover takes the sum of
  /// the entries whose first lit lights it has.
  bool complete = true;
  std::vector<Entry> entries;

  /// Nothing if no solvable board has this leftover.
  std::optional<BitVector> top_row_for(BitVector leftover) const;
};

/// Throws InputError unless the puzzle can be chased by hand.
ChaseTable chase_table(const Puzzle& puzzle, const Context& context = {});

struct Chased {
  Board presses;
  BitVector leftover;
};

/// Presses `top_row`, and then under each lit light, row by row.
Chased chase_by_hand(const Puzzle& puzzle, Board lights, const BitVector& top_row);

struct ParityRules {
  /// A change can be made exactly when it holds an even number of the lights of each check.
  BitMatrix checks;
  /// Button j is then pressed when the change holds an odd number of the lights in row j.
  BitMatrix buttons;
};

/// With rules for the first `buttons` buttons. Where there is a choice, the sets are small.
ParityRules parity_rules(const Puzzle& puzzle, std::size_t buttons, const Context& context = {});

}  // namespace lightsout
