#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <vector>

#include <lightsout/questions/solving.hpp>
#include <lightsout/reach/detail/plain_search.hpp>
#include <lightsout/reach/state_space.hpp>
#include <lightsout/worst/detail/nearest.hpp>

namespace lightsout::detail {

/// The part of solving that differs by modulus: one elimination, and one search for the fewest
/// presses. Several threads may use it, once it is prepared.
class GameEngine {
 public:
  struct Answer {
    bool solvable;
    /// The presses, or else a witness.
    Board board;
  };

  /// What the elimination takes. Throws InputError if the method does not fit.
  static Plan plan(const Puzzle& puzzle, Residue modulus, Method method);
  static Method second_method(const Puzzle& puzzle, Residue modulus, Method first);
  /// The game must outlive it.
  static std::unique_ptr<GameEngine> of(const Game& game, Method method, bool is_for_check,
                                        const Context& context);

  virtual ~GameEngine() = default;

  /// Never automatic.
  virtual Method method() const = 0;
  virtual std::uint64_t nullity() const = 0;
  /// A rough time for one board on one thread.
  virtual double seconds() const = 0;
  virtual std::vector<Answer> solve_all(std::vector<Board> changes,
                                        const Context& context) const = 0;

  /// Prepares the search that the options ask for, or a brief one, or none.
  virtual void prepare_search(const SolveOptions& options, const Context& context) = 0;
  /// Prepares another search of the same length.
  virtual void prepare_check_of(const GameEngine& first, const SolveOptions& options,
                                const Context& context) = 0;
  bool searches() const { return effort_ != Effort::none; }

  /// From any solution of a board. With no search, it gets only a bound.
  Shortest shorten(Board solution, std::uint64_t changed_lights, const Context& context) const;
  /// Why that was not complete.
  Ending ending(const Context& context) const;

  enum class Effort { none, brief, whole };
  Effort effort() const { return effort_; }

 protected:
  Effort effort_ = Effort::none;

 private:
  virtual Shortest search(const Board& solution, const Context& context) const = 0;
  virtual bool is_within_reach() const = 0;
  virtual std::uint64_t least_presses(std::uint64_t changed_lights) const = 0;
};

/// What GameSolver works out once. It solves in two steps, since the first takes many boards at
/// once.
class PreparedGame {
 public:
  /// A board between the two steps.
  struct Answered {
    GameEngine::Answer answer;
    std::uint64_t changed_lights;
    /// Kept only for a restriction, the steps or the closest state.
    Board change;
  };

  /// What preparing takes, before any search.
  static Plan plan(const Puzzle& puzzle, Residue modulus, const SolveOptions& options);

  PreparedGame(std::shared_ptr<const Game> game, const SolveOptions& options,
               const Context& context);

  const Game& game() const { return *game_; }
  std::uint64_t nullity() const { return engine_->nullity(); }
  /// A rough time for one board on one thread.
  double seconds() const { return seconds_; }

  std::vector<Answered> answer(std::vector<Board> starts, const Context& context) const;
  Solution complete(Answered board, const Context& context) const;
  /// Both steps.
  Solution solve(Board start, const Context& context) const;

 private:
  std::vector<Answered> answer_changes(std::vector<Board> changes, const Context& context) const;
  void move_closest(Answered& board, Solution& solution, const Context& context) const;
  void replay_closest(const Board& change, const Solution& solution) const;
  void shorten(Answered& board, Solution& solution, const Context& context) const;
  void play_legally(const BitMatrix& start, Solution& solution, const Context& context) const;
  Steps steps_for(const BitMatrix& change, bool solvable) const;
  void check(bool holds, const char* fault) const;

  std::shared_ptr<const Game> game_;
  const Puzzle& puzzle_;
  SolveOptions options_;
  double seconds_ = 0;
  std::unique_ptr<GameEngine> engine_;
  std::optional<StateSpace> states_;
  std::optional<ChaseTable> chase_table_;
  std::optional<NearestSearch> nearest_;
  // For the check. One plain search from the target serves all the boards.
  std::unique_ptr<GameEngine> second_;
  std::optional<PlainSearch> plain_;
};

}  // namespace lightsout::detail
