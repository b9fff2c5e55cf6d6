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
  /// Lights that prove the board unsolvable.
  std::optional<Board> witness = {};
  /// Beside a witness: how many lights the presses leave wrong, and which.
  std::optional<std::uint64_t> lights_left = {};
  std::optional<Board> wrong = {};
  /// A bound on the presses, or beside a witness on the lights left, and whether it is met. These
  /// need only agree with that number.
  std::optional<std::uint64_t> lower_bound = {};
  std::optional<bool> proven = {};
  /// Different solutions, each with as many presses as `solution`.
  std::vector<Board> solutions = {};
  /// In place of `solution`: a board of one row, from which chasing gives the rest.
  std::optional<Board> top_row = {};
  /// A button of the solution, or the first of the sequence.
  std::optional<Labels::Place> hint = {};
  /// Solving by hand. The first pass leaves `leftover` in the bottom row, and the second clears it.
  std::optional<Board> first_pass = {};
  std::optional<Board> leftover = {};
  std::optional<Board> second_pass = {};
  /// The presses of both passes, and those that are left when double presses cancel.
  std::optional<std::uint64_t> as_played = {};
  std::optional<std::uint64_t> cancelled = {};
  /// The level that it speaks of. The target is the game's, unless one is given.
  std::optional<Board> start = {};
  std::optional<Board> target = {};
};

struct Verdict {
  bool accepted;
  std::string reason;
};

/// Replays the claim straight from the rule, with code that the solvers do not use. It does not
/// check that nothing is shorter or closer. A board that does not fit throws InputError.
Verdict verify(const Game& game, const Board& start, const Claim& claim,
               const Context& context = {});

}  // namespace lightsout
