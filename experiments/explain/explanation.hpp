// A puzzle's hand method, and the two ways of writing it down.
#pragma once

#include <lightsout/reach/detours.hpp>
#include <lightsout/solve/hand_method.hpp>

#include "experiments/cli/game.hpp"

namespace lightsout::cli {

struct Explanation {
  std::uint64_t nullity;
  /// If the puzzle can be chased. The rules are then for the top row alone.
  std::optional<ChaseTable> table = {};
  /// These two are left out for a board too large to draw many times.
  std::optional<ParityRules> rules = {};
  /// All of them if there are at most three; otherwise a basis.
  BitMatrix quiet_patterns = {};
  /// Under a press restriction.
  std::vector<Detour> detours = {};
};

std::string explain_in_words(const Game& game, const Explanation& explanation);
std::string explain_in_json(const Game& game, const Explanation& explanation);

/// For the row-col rule, at any size.
std::string explain_row_col(const Shape& shape);

}  // namespace lightsout::cli
