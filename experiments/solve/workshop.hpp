// From a board to all that solve and minimal say of it.
#pragma once

#include <lightsout/minimal/minimizer.hpp>
#include <lightsout/solve/solver.hpp>

#include "experiments/cli/resources.hpp"

namespace lightsout::cli {

/// --search and --no-symmetry.
std::vector<Option> search_options();

struct SolveRequest {
  explicit SolveRequest(const Arguments& arguments);

  Method method;
  SearchOptions search;
  bool check;
  /// Whether other runs take a part of each search.
  bool sharded;
  /// Otherwise the fewest presses are sought only where that is nearly free.
  bool minimal = false;
};

struct Solved {
  std::uint64_t nullity;
  /// Nothing if the board is solvable.
  std::optional<Board> witness;
  Shortest shortest;
  /// Under a press restriction: the buttons in order, or else whether it alone bars the way.
  std::optional<std::vector<std::size_t>> sequence = {};
  bool blocked = false;

  bool solvable() const { return !witness && !blocked; }
};

/// What making a puzzle's Workshop takes, before any search.
Plan plan_workshop(const Puzzle& puzzle, const SolveRequest& request);

/// What is worked out once for a puzzle. Several threads may use it.
class Workshop {
 public:
  /// Announces a long search. Throws LimitError for a hopeless one, unless a time limit cuts it.
  Workshop(const Puzzle& puzzle, const SolveRequest& request, const Resources& resources,
           const Context& context);

  /// A rough time for one board on one thread.
  double seconds() const { return seconds_; }

  /// The first step, for many boards at once. Under --check, each answer is replayed, and must
  /// agree with a second method's.
  std::vector<Answer> answer(std::vector<Board> changes, const Context& context) const;

  /// The second. If the context cancels the search, the result is the best so far. Under --check,
  /// each solution is replayed, and a finished search is repeated by another.
  Solved complete(Answer answer, std::uint64_t changed_lights, const Context& context) const;

 private:
  void check_shortest(const Board& first, const Shortest& shortest, const Context& context) const;

  Puzzle puzzle_;
  Solver solver_;
  double seconds_;
  std::optional<Minimizer> minimizer_;
  std::optional<Solver> second_solver_;
  std::optional<Minimizer> second_minimizer_;
};

}  // namespace lightsout::cli
