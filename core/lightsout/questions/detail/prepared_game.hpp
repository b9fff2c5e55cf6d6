#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include <lightsout/minimal/detail/word_puzzle.hpp>
#include <lightsout/questions/detail/game_engine.hpp>
#include <lightsout/questions/solving.hpp>
#include <lightsout/reach/detail/plain_search.hpp>
#include <lightsout/reach/state_space.hpp>

namespace lightsout::detail {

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
    /// Whether the answer is the first of the shortest solutions already.
    bool is_shortest;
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
  bool shorten_in_word(Board& change) const;
  void move_closest(Answered& board, Solution& solution, const Context& context) const;
  void replay_closest(const Board& change, const Solution& solution) const;
  void shorten(Answered& board, Solution& solution, const Context& context) const;
  void play_legally(const BitMatrix& start, Solution& solution, const Context& context) const;
  Steps steps_for(const Board& change, const Solution& solution) const;
  void check(bool holds, const char* fault) const;

  std::shared_ptr<const Game> game_;
  const Puzzle& puzzle_;
  SolveOptions options_;
  double seconds_ = 0;
  std::unique_ptr<GameEngine> engine_;
  // For a tiny puzzle, where nothing but one shortest solution is asked for.
  std::optional<WordPuzzle> in_word_;
  std::optional<StateSpace> states_;
  std::optional<ChaseTable> chase_table_;

  // For the check. One plain search from the target serves all the boards.
  std::unique_ptr<GameEngine> second_;
  std::optional<PlainSearch> plain_;
};

}  // namespace lightsout::detail
