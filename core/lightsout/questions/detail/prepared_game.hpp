#pragma once

#include <atomic>

#include <lightsout/questions/game_solver.hpp>
#include <lightsout/reach/detail/plain_search.hpp>
#include <lightsout/reach/state_space.hpp>
#include <lightsout/solve/solver.hpp>
#include <lightsout/worst/detail/nearest.hpp>

namespace lightsout::detail {

/// What GameSolver works out once. It solves in two steps, since the first takes many boards at
/// once.
class PreparedGame {
 public:
  /// A board between the two steps.
  struct Answered {
    Answer answer;
    std::uint64_t changed_lights;
    /// Kept only for a restriction, the steps or the closest state.
    Board change;
  };

  /// What preparing takes, before any search.
  static Plan plan(const Puzzle& puzzle, const SolveOptions& options);

  PreparedGame(std::shared_ptr<const Game> game, const SolveOptions& options,
               const Context& context);

  const Game& game() const { return *game_; }
  std::uint64_t nullity() const { return solver_->nullity(); }
  /// A rough time for one board on one thread.
  double seconds() const { return seconds_; }

  std::vector<Answered> answer(std::vector<Board> starts, const Context& context) const;
  Solution complete(Answered board, const Context& context) const;
  /// Both steps.
  Solution solve(Board start, const Context& context) const;

 private:
  Method pattern_method() const;
  void prepare_search(const Context& context);
  void prepare_moment(const Context& context);
  void announce_search(const Context& context) const;
  std::vector<Answered> answer_changes(std::vector<Board> changes, const Context& context) const;
  void move_closest(Answered& board, Solution& solution, const Context& context) const;
  void replay_closest(const Board& change, const Solution& solution) const;
  void shorten(const Board& first, Solution& solution, const Context& context) const;
  void play_legally(const Board& start, Solution& solution, const Context& context) const;
  Steps steps_for(const Board& change, bool solvable) const;
  void check(bool holds, const char* fault) const;

  std::shared_ptr<const Game> game_;
  const Puzzle& puzzle_;
  SolveOptions options_;
  double seconds_;
  std::optional<Solver> solver_;
  std::optional<Minimizer> minimizer_;
  // Whether the minimizer has only a moment for each board.
  bool is_brief_ = false;
  // Set while a row-col search is not announced, since its first boards may need none.
  mutable std::atomic<bool> announces_late_ = false;
  std::optional<StateSpace> states_;
  std::optional<ChaseTable> chase_table_;
  std::optional<NearestSearch> nearest_;
  // For the check. One plain search from the target serves all the boards.
  std::optional<Solver> second_solver_;
  std::optional<Minimizer> second_minimizer_;
  std::optional<PlainSearch> plain_;
};

}  // namespace lightsout::detail
