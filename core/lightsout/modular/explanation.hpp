// How to solve a game mod K by hand.
#pragma once

#include <lightsout/io/table.hpp>
#include <lightsout/modular/game.hpp>

namespace lightsout::modular {

struct Explanation {
  /// Presses, and what they add to the lights.
  struct Move {
    Board presses;
    Board effect;
  };

  std::uint64_t nullity = 0;
  /// Whether the lights are chased to the bottom row first. A move's presses are then those of the
  /// top row, and its effect is on the bottom row after chasing again.
  bool is_chased = false;
  /// Each effect starts further on than the last. Taken in turn, each as often as sets its first
  /// light right, they solve every solvable board.
  std::vector<Move> moves = {};
  /// These two are left out past 2,500 cells. See `invariants` and `quiet_patterns`.
  std::vector<Board> invariants = {};
  std::vector<Board> quiet_patterns = {};
};

/// Throws LimitError past 40,000 cells, or past 400 without chasing.
Explanation explain(const Game& game, const Context& context = {});

std::string explain_in_words(const Game& game, const Explanation& explanation);
Value explain_in_json(const Game& game, const Explanation& explanation);

}  // namespace lightsout::modular
