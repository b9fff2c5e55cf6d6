#include <algorithm>

#include <lightsout/base/detail/random.hpp>
#include <lightsout/minimal/generate.hpp>
#include <lightsout/reach/detail/playable_boards.hpp>
#include <lightsout/reach/detail/walk.hpp>

namespace lightsout::detail {
namespace {

StateSet starts_of(const StateGraph& graph, std::optional<std::uint64_t> presses,
                   const Context& context) {
  if (presses) return states_at(graph, *presses, context);
  graph.require_sets(2, context);
  return Walk(graph, 0, Direction::backward, 0, context).closure();
}

}  // namespace

PlayableBoards::PlayableBoards(const Puzzle& puzzle, const Board& target, Restriction only,
                               std::optional<std::uint64_t> presses, const Context& context)
    : puzzle_(puzzle),
      target_(target),
      graph_(puzzle, target, only, context),
      starts_(starts_of(graph_, presses, context)) {}

// Both ways are uniform. The tries are part of what a seed means, so their number must stay.
Board PlayableBoards::draw(std::uint64_t seed, std::uint64_t index) const {
  const std::uint64_t tries =
      std::clamp<std::uint64_t>((std::uint64_t{1} << 28) / graph_.size(), 20, 20'000);
  for (std::uint64_t attempt = 0; attempt < tries; ++attempt) {
    Board start = random_solvable(puzzle_, seed, index * tries + attempt);
    start ^= target_;
    if (starts_.contains(graph_.index_of(start).value())) return start;
  }
  return graph_.board(starts_.nth(Random(~seed, index).below(starts_.count())));
}

}  // namespace lightsout::detail
