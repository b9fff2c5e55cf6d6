#pragma once

#include "experiments/solve/legal_play.hpp"
#include "experiments/solve/report.hpp"
#include "experiments/sweep/runner.hpp"

namespace lightsout::cli {

/// Hands the boards to the sweep runner: many small ones to a task, and a costly one alone.
/// A board that meets a limit is named, and the others go on.
class SolveTasks {
 public:
  SolveTasks(const Arguments& arguments, const Resources& resources, Cases& cases, Report& report);

  std::optional<Task> operator()();

 private:
  struct Bench {
    std::shared_ptr<const Game> game;
    std::optional<Workshop> workshop = {};
    std::optional<ChaseTable> chase_table = {};
    std::optional<LegalPlay> legal_play = {};  ///< under a press restriction
    /// The limit that stopped the preparation, and so stops each of the game's boards.
    std::exception_ptr failure = {};

    double seconds() const;
  };

  /// Consecutive boards of one puzzle.
  struct Run {
    std::shared_ptr<const Bench> bench;
    std::uint64_t first_number;
    /// What preparing the bench took, which counts against the first board's time limit.
    double seconds_spent;
    std::vector<Board> changes;
  };

  std::shared_ptr<const Bench> bench_for(const std::shared_ptr<const Game>& game);
  void prepare(Bench& bench) const;
  void require_room(const Game& game) const;
  Context timed(const Context& context, double seconds_spent, std::size_t boards = 1) const;
  void solve(Run run, const Context& context, Rows& rows) const;
  bool within_limits(Span boards, Rows& rows, const std::function<void()>& work) const;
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
