// Counting a game's states: by their distance from the target, and by whether play reaches them.
// Under `Options::check`, a plain search repeats each search.
#pragma once

#include <lightsout/puzzle/game.hpp>
#include <lightsout/questions/options.hpp>
#include <lightsout/reach/classes.hpp>
#include <lightsout/reach/state_space.hpp>

namespace lightsout {

/// A whole number of any size: its digits, or past 1,000 of them "2^a", "2^a-2^b" or "2^a-c".
/// Mod K there are also products of powers, as in "2^7*3^2", and a determinant may be negative.
struct Count {
  std::string text;

  friend bool operator==(const Count&, const Count&) = default;
};

/// Calls `visit(presses, states)` for 0, 1, 2, ... presses: how many states need that many.
void for_each_depth(const Game& game, const std::function<void(std::uint64_t, const Count&)>& visit,
                    const Options& options = {}, const Context& context = {});

struct Farthest {
  std::uint64_t presses;
  StateList states;
  /// False where the nullity is 0, and the one such state takes every button.
  bool searched;
};

/// The states that need the most presses, of which `limit` are listed.
Farthest farthest_states(const Game& game, std::size_t limit, const Options& options = {},
                         const Context& context = {});

struct StateCounts {
  Count states;
  Count unreachable;
};

/// Under free play, where the start makes no difference and the puzzle may be of any size.
StateCounts count_unreachable(const Puzzle& puzzle, const Options& options = {},
                              const Context& context = {});
/// Under the game's restriction, from this start.
StateCounts count_unreachable(const Game& game, const Board& start, const Options& options = {},
                              const Context& context = {});

/// Calls `visit` with up to `limit` states that play cannot reach: first those that only the
/// restriction keeps out of reach, then the other classes in turn.
void for_each_unreachable(const Game& game, const Board& start, std::uint64_t limit,
                          const std::function<void(const Board&)>& visit,
                          const Options& options = {}, const Context& context = {});

StateClasses state_classes(const Puzzle& puzzle, const Options& options = {},
                           const Context& context = {});

struct ReachSummary {
  /// Those that free play connects with the target.
  std::uint64_t states;
  Reach reach;
};

/// Who reaches whom, with `limit` states listed of each kind.
ReachSummary summarize_reach(const Game& game, std::size_t limit, const Context& context = {});

}  // namespace lightsout
