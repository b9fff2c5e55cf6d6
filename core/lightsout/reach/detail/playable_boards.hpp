#pragma once

#include <lightsout/reach/detail/state_graph.hpp>

namespace lightsout::detail {

/// The starts that have a legal solution; with `presses`, those whose shortest has that many.
class PlayableBoards {
 public:
  /// Searches once, and throws as StateSpace does.
  PlayableBoards(const Puzzle& puzzle, const Board& target, Restriction only,
                 std::optional<std::uint64_t> presses, const Context& context);

  bool empty() const { return starts_.count() == 0; }
  /// Uniform among them, and there must be one. Each `index` gives another draw.
  Board draw(std::uint64_t seed, std::uint64_t index) const;

 private:
  Puzzle puzzle_;
  Board target_;
  StateGraph graph_;
  StateSet starts_;
};

}  // namespace lightsout::detail
