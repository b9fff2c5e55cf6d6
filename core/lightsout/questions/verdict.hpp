#pragma once

#include <lightsout/puzzle/game.hpp>

namespace lightsout {

/// What someone says of a board. All that is given must hold.
struct Claim {
  /// The buttons that are pressed an odd number of times.
  std::optional<Board> solution = {};
  /// The presses in order, as `Labels::find_all` gives them. A restriction needs this.
  std::optional<std::vector<Labels::Place>> sequence = {};
  /// How many presses that takes.
  std::optional<std::uint64_t> presses = {};
  /// Lights that prove the board unsolvable, in place of the others.
  std::optional<Board> witness = {};
};

struct Verdict {
  bool accepted;
  std::string reason;
};

/// Replays the claim straight from the rule, with code that the solvers do not use. It does not
/// check that a solution is the shortest. A board that does not fit throws InputError.
Verdict verify(const Game& game, const Board& start, const Claim& claim,
               const Context& context = {});

}  // namespace lightsout
