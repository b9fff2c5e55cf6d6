#pragma once

#include <lightsout/modular/board.hpp>
#include <lightsout/modular/puzzle.hpp>
#include <lightsout/puzzle/game.hpp>

namespace lightsout::modular {

/// A puzzle whose lights have `modulus` states, with names for its cells and a target. Any button
/// may be pressed at any time.
struct Game {
  /// Cells get names such as r2c3. Throws InputError on a modulus below 2.
  Game(Puzzle given, Residue states);
  /// With the labels and the target of a game of two states.
  Game(const lightsout::Game& plain, Residue states);

  /// "lights-out-2000" or "alien-tiles". Throws InputError on any other name.
  static Game preset(std::string_view name);

  Puzzle puzzle;
  Residue modulus;
  Labels lights;
  Labels buttons;
  /// Nothing stands for all off.
  std::optional<Board> target;

  /// The start from which every light must go one step back: the target plus 1.
  Board default_start() const;
  /// What the presses must add to each light, in the puzzle's order. Throws InputError if the start
  /// does not fit.
  std::vector<Residue> change_from(const Board& start) const;
  /// The reverse.
  Board start_for(std::span<const Residue> change) const;

  /// Throws LimitError unless this many boards fit in memory.
  void require_room(double boards, const Context& context) const;
};

/// A few words for a message, as in "the 5x5 grid mod 3".
std::string describe(const Puzzle& puzzle, Residue modulus);

}  // namespace lightsout::modular
