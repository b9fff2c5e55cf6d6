// The hardest board of a game; docs/worst-case.md has the methods.
#pragma once

#include <lightsout/questions/game_solver.hpp>

namespace lightsout {

struct WorstOptions {
  /// For the quiet patterns.
  Method method = Method::automatic;
  /// Whether a second search confirms each board, and a plain one each upper bound. A difference
  /// throws CheckError.
  bool check = false;
  /// Whether to ask for the most lights that a board must leave wrong, and not for the most presses
  /// that a solvable board needs. It does not go with `alternate`.
  bool closest = false;
  /// Without it `start` is empty, which saves the memory of a huge board.
  bool board = true;
  /// The work after which to settle for bounds, in the seconds of a nominal processor. It is
  /// counted and not timed, so it gives the same result on every machine. By default there is no
  /// such limit if the context has a deadline, and otherwise it is two minutes.
  std::optional<double> effort = {};
};

struct WorstCase {
  std::uint64_t nullity = 0;
  /// The proven fewest presses of `start`, or under `closest` its fewest lights left.
  std::uint64_t lower_bound = 0;
  /// No board is harder than this.
  std::uint64_t upper_bound = 0;
  /// Whether the two are equal.
  bool proven = false;
  Board start = {};
  /// Why the search ended: `out_of_reach` means that the effort was spent.
  Solution::Ending ending = Solution::Ending::finished;
};

/// A search that the context ends early returns its bounds so far. It throws Cancelled instead if
/// the quiet patterns are not known yet, or under a press restriction, where all states are
/// searched.
WorstCase worst_case(const Game& game, const WorstOptions& options = {},
                     const Context& context = {});

/// As in "the worst case is not proven; it lies from 165 to 172".
std::string describe_bounds(const WorstCase& worst);

}  // namespace lightsout
