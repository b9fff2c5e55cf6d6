#pragma once

#include <lightsout/reach/state_space.hpp>

#include "experiments/solve/report.hpp"
#include "experiments/sweep/runner.hpp"

namespace lightsout::cli {

/// Hands the boards to the sweep runner: many small ones to a task, and a costly one alone.
class SolveTasks {
 public:
  SolveTasks(const Arguments& arguments, const Resources& resources, Cases& cases, Report& report);

  std::optional<Task> operator()();

 private:
  struct Bench {
    std::shared_ptr<const Game> game;
    Workshop workshop;
    std::optional<ChaseTable> chase_table = {};
    std::optional<StateSpace> states = {};  ///< under a press restriction

    double seconds() const {
      return workshop.seconds() + (states ? 2e-5 + 3e-8 * static_cast<double>(states->size()) : 0);
    }
  };

  /// Consecutive boards of one puzzle.
  struct Run {
    std::shared_ptr<const Bench> bench;
    std::uint64_t first_number;
    std::vector<Board> changes;
  };

  std::shared_ptr<const Bench> bench_for(const std::shared_ptr<const Game>& game);
  void require_room(const Game& game) const;
  void solve(Run run, const Context& context, Rows& rows) const;
  void note_limits(std::uint64_t number, Shortest& shortest, Rows& rows) const;

  const Resources& resources_;
  Cases& cases_;
  Report& report_;
  SolveRequest request_;
  bool steps_;
  bool all_;
  bool top_row_;
  std::optional<std::uint64_t> limit_;
  std::map<const Game*, std::shared_ptr<const Bench>> benches_;
  std::exception_ptr failure_;
};

}  // namespace lightsout::cli
