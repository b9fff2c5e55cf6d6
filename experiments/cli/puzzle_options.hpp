// The options that say which puzzle is meant.
#pragma once

#include <lightsout/io/sizes.hpp>
#include <lightsout/puzzle/puzzle.hpp>
#include <lightsout/solve/method.hpp>

#include "experiments/cli/command.hpp"

namespace lightsout::cli {

OptionGroup puzzle_options();

/// A puzzle in all but its size.
class PuzzleFamily {
 public:
  explicit PuzzleFamily(const Arguments& arguments);

  const Rule& rule() const { return grid_.rule; }
  Topology topology() const { return grid_.topology; }
  const std::optional<std::string>& graph_path() const { return graph_path_; }

  Puzzle at(const Shape& shape) const;

  /// The sizes in `text`, or else the one that a mask or the rule implies.
  std::vector<SizeRange> sizes(const std::optional<std::string>& text) const;

  /// The one puzzle meant: a size, or a file of one graph.
  Puzzle single(const std::optional<std::string>& size, const Context& context) const;

  /// Throws InputError if a size was given beside a graph.
  void forbid_size_with_graph(const std::optional<std::string>& size) const;

 private:
  Grid grid_;
  std::optional<std::string> graph_path_;
};

Method method_option(const Arguments& arguments);

}  // namespace lightsout::cli
