#pragma once

#include <lightsout/puzzle/game.hpp>
#include <lightsout/reach/detours.hpp>
#include <lightsout/solve/hand_method.hpp>

namespace lightsout {

/// How to solve a game by hand.
struct Explanation {
  std::uint64_t nullity;
  /// If the puzzle can be chased. The rules are then for the top row alone.
  std::optional<ChaseTable> table = {};
  /// These two are left out past 2,500 cells.
  std::optional<ParityRules> rules = {};
  /// All of them if there are at most three; otherwise a basis.
  BitMatrix quiet_patterns = {};
  /// Under a press restriction.
  std::vector<Detour> detours = {};
};

/// Throws LimitError past 40,000 cells, or past 400 without chasing; and InputError under a
/// restriction, but for that of the preset brain-teaser.
Explanation explain(const Game& game, const Context& context = {});

}  // namespace lightsout
