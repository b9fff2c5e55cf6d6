// The options that say which puzzle is meant.
#pragma once

#include <lightsout/io/graph_reader.hpp>
#include <lightsout/io/sizes.hpp>
#include <lightsout/solve/method.hpp>

#include "experiments/cli/game.hpp"

namespace lightsout::cli {

OptionGroup puzzle_options();

/// --only and --target, then `more`.
OptionGroup play_options(const std::vector<Option>& more);

/// A puzzle in all but its size, unless the options fix that too.
class PuzzleFamily {
 public:
  explicit PuzzleFamily(const Arguments& arguments);

  const Rule& rule() const { return grid_.rule; }
  Topology topology() const { return grid_.topology; }
  /// Whether the puzzles are grids, and not a graph or a matrix.
  bool has_sizes() const;
  /// Whether the options leave only one puzzle.
  bool is_fixed() const;

  Puzzle at(const Shape& shape) const;
  Game game_at(const Shape& shape) const;

  /// The sizes in `text`, or else the one that a mask, a preset or the rule implies.
  std::vector<SizeRange> sizes(const std::optional<std::string>& text) const;

  /// The one puzzle meant, with its own target if it has one.
  Game single(const std::optional<std::string>& size, const Context& context) const;

  /// The same, with --target and --only applied.
  Game single_to_play(const std::optional<std::string>& size, const Context& context) const;

  GraphReader open_graphs(const Context& context) const;

  /// Throws InputError if a size was given beside an option that takes its place.
  void forbid_needless_size(const std::optional<std::string>& size) const;

 private:
  const Arguments& arguments_;
  Grid grid_;
  std::optional<Game> preset_;
};

Method method_option(const Arguments& arguments);

std::uint64_t limit_option(const Arguments& arguments, std::uint64_t otherwise);

/// --seed, or 1.
std::uint64_t seed_option(const Arguments& arguments);

}  // namespace lightsout::cli
