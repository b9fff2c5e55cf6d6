// Counting a game's states mod K: by their distance from the target, and by whether play reaches
// them.
#pragma once

#include <lightsout/modular/game.hpp>
#include <lightsout/questions/options.hpp>
#include <lightsout/questions/states.hpp>

namespace lightsout::modular {

struct Depths {
  /// How many states need 0, 1, 2, ... presses, in decimal.
  std::vector<Count> states;
  /// Some of those that need the most.
  std::vector<Board> farthest;
};

/// With at most `examples` of the farthest. Under `Options::check`, a plain search of the states
/// repeats the count. Throws LimitError if both the states and the buttons' types are too many.
Depths depths(const Game& game, std::size_t examples = 0, const Options& options = {},
              const Context& context = {});

struct WorstCase {
  std::uint64_t nullity = 0;
  /// The proven fewest presses of `start`.
  std::uint64_t presses = 0;
  /// No board needs more than this.
  std::uint64_t upper_bound = 0;
  Board start = {};

  bool proven() const { return presses == upper_bound; }
};

/// The most presses that a solvable board needs. It settles for bounds where counting the depths
/// would take more than `effort`, in the seconds of a nominal processor: by default two minutes, or
/// half the time to the deadline. Throws LimitError if the
/// quiet patterns are too many even for that.
WorstCase worst_case(const Game& game, std::optional<double> effort = {},
                     const Options& options = {}, const Context& context = {});

/// Past 1,000 digits, the counts are written as in "6^2500" and "6^2500-2^2492*3^2500".
StateCounts count_unreachable(const Puzzle& puzzle, Residue modulus, const Options& options = {},
                              const Context& context = {});

/// Weights for the lights, on whose sums no button has an effect. Two states reach each other
/// exactly when they agree in all these sums.
std::vector<Board> invariants(const Game& game, const Options& options = {},
                              const Context& context = {});

/// Calls `visit` with up to `limit` states that play cannot reach from the start, each once.
void for_each_unreachable(const Game& game, const Board& start, std::uint64_t limit,
                          const std::function<void(const Board&)>& visit,
                          const Options& options = {}, const Context& context = {});

}  // namespace lightsout::modular
