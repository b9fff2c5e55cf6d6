// Replays presses, and checks witnesses, straight from the rule. It shares no code with the
// solvers. A board that does not fit the game throws InputError.
#pragma once

#include <lightsout/modular/game.hpp>
#include <lightsout/questions/verdict.hpp>

namespace lightsout::modular {

/// What someone says of a board.
struct Claim {
  /// How often each button is pressed.
  std::optional<Board> solution = {};
  /// In its place, the presses one by one, as `Labels::find_all` gives them.
  std::optional<std::vector<Labels::Place>> sequence = {};
  /// How many presses that takes.
  std::optional<std::uint64_t> presses = {};
  /// In place of those, a weight for each light: every button changes the weighted sum by 0, while
  /// the start and the target differ in it.
  std::optional<Board> witness = {};
  /// A bound on the presses, and whether it is met. These need only agree with their number.
  std::optional<std::uint64_t> lower_bound = {};
  std::optional<bool> proven = {};
  /// Different solutions, each with as many presses as `solution`.
  std::vector<Board> solutions = {};
  /// In place of `solution`: a board of one row, from which chasing gives the rest.
  std::optional<Board> top_row = {};
};

/// The board after these presses.
Board press(const Game& game, const Board& start, const Board& presses);

/// It does not check that a solution is the shortest.
Verdict verify(const Game& game, const Board& start, const Claim& claim);

}  // namespace lightsout::modular
