// Counting a board's solutions under free play. Two solutions are in one class if a symmetry of
// the board takes one to the other; docs/counting.md says which those are.
#pragma once

#include <lightsout/minimal/least_weight.hpp>
#include <lightsout/questions/states.hpp>

namespace lightsout {

struct SolutionCount {
  std::uint64_t nullity;
  /// Both are 0 for an unsolvable board.
  Count solutions;
  Count classes;
};

/// It takes no search, so the nullity may be large.
SolutionCount count_solutions(const Game& game, const Board& start, const Options& options = {},
                              const Context& context = {});

/// Entry k counts the solutions of k presses. It is empty for an unsolvable board. From the target
/// itself, it is the weight distribution of the quiet patterns.
std::vector<std::uint64_t> count_by_presses(const Game& game, const Board& start,
                                            const Options& options = {},
                                            const Context& context = {});

struct CountOptions {
  Method method = Method::automatic;
  bool check = false;
  /// Without it, only the presses are found.
  bool counts = true;
  SearchOptions search = {};
};

struct ShortestCount {
  std::uint64_t nullity = 0;
  bool solvable = true;
  /// Proven the fewest; how many solutions have that many; and their classes.
  std::uint64_t presses = 0;
  std::uint64_t solutions = 0;
  std::uint64_t classes = 0;
};

/// Throws LimitError past four million shortest solutions, or if no proof is within reach.
ShortestCount count_shortest(const Game& game, const Board& start, const CountOptions& options = {},
                             const Context& context = {});

/// The same for the quiet patterns other than the empty one. With nullity 0, the counts are 0.
ShortestCount count_lightest_patterns(const Puzzle& puzzle, const CountOptions& options = {},
                                      const Context& context = {});

}  // namespace lightsout
