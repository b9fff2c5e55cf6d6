#pragma once

#include <lightsout/methods/method.hpp>
#include <lightsout/modular/game.hpp>

namespace lightsout::modular {

struct SolveOptions {
  /// Chase or dense.
  Method method = Method::automatic;
  /// Whether each answer is also replayed, and compared with the other method's. A difference
  /// throws CheckError.
  bool check = false;
  /// Whether to search until the fewest presses are proven. Otherwise the search gets a moment, and
  /// none past 10,000 buttons.
  bool minimal = false;
  /// Whether to list every shortest solution: at most `limit`, or else a million.
  bool all = false;
  std::optional<std::uint64_t> limit = {};

  bool seeks_fewest() const { return minimal || all; }
};

struct Solution {
  /// The fewest generators of the quiet patterns.
  std::uint64_t nullity = 0;
  /// Proof that no presses solve the board; see Claim.
  std::optional<Board> witness = {};
  /// Otherwise, how often to press each button. There is one, unless all were asked for.
  std::vector<Board> solutions = {};
  /// The sum of each. No solution has fewer than `lower_bound`.
  std::uint64_t presses = 0;
  std::uint64_t lower_bound = 0;
  /// Whether the search ran to its end, and whether the limit then cut its list.
  bool finished = false;
  bool has_more = false;

  bool solvable() const { return !witness; }
  bool proven() const { return solvable() && presses == lower_bound; }
};

/// Does a game's elimination once, and then solves any number of its boards. Several threads may
/// use one solver.
class GameSolver {
 public:
  /// Throws InputError if the method does not fit, and LimitError if memory is short.
  explicit GameSolver(Game game, const SolveOptions& options = {}, const Context& context = {});

  const Game& game() const;
  std::uint64_t nullity() const;
  /// A rough time for one board on one thread.
  double seconds() const;

  /// A search that the context ends early returns its best so far. So does one that would take
  /// days, after a few seconds, unless the context has a deadline.
  Solution solve(const Board& start, const Context& context = {}) const;

  /// Solves `start(i)` for each i below `count`, which is called on all threads at once.
  /// `time_limit` is the seconds for each board's search.
  std::vector<Solution> solve_each(std::size_t count,
                                   const std::function<Board(std::size_t)>& start,
                                   std::optional<double> time_limit = {},
                                   const Context& context = {}) const;

 private:
  struct State;

  std::shared_ptr<const State> state_;
};

/// Throws InputError unless a solution follows from its top row by chasing.
void require_top_row(const Game& game);

/// As in "the fewest presses are not proven; they lie from 3 to 7".
std::string describe_bounds(const Solution& solution);

}  // namespace lightsout::modular
