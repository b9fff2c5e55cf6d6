#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/detail/seam.hpp>
#include <lightsout/reach/detail/state_graph.hpp>

namespace lightsout {
namespace {

using detail::Direction;
using detail::StateGraph;
using detail::StateSet;
using detail::Walk;

StateList list_of(const StateGraph& graph, const StateSet& set, std::size_t limit) {
  StateList list{set.count(), {}};
  set.for_each([&](Word state) {
    return list.states.size() < limit && (list.states.push_back(graph.board(state)), true);
  });
  return list;
}

StateSet complement(const StateGraph& graph, const StateSet& set) {
  StateSet others(graph.size(), true);
  others.remove(set);
  return others;
}

// Halves a way of known length at a state that both ends reach, so no distances need be stored.
void find_way(const StateGraph& graph, Word from, Word to, std::size_t turn, std::size_t length,
              std::vector<std::size_t>& buttons, const Context& context) {
  if (length == 1) buttons.push_back(graph.button_between(from, to, turn));
  if (length <= 1) return;
  const auto exactly = [&](Word origin, Direction direction, std::size_t at_turn,
                           std::size_t steps) {
    Walk walk(graph, origin, direction, at_turn, context);
    while (steps-- > 0) walk.step_exactly();
    return std::move(walk).take();
  };
  const std::size_t half = length / 2;
  const Word middle = [&] {
    StateSet both = exactly(from, Direction::forward, turn, half);
    both.merge(exactly(to, Direction::backward, turn + length, length - half), std::bit_and());
    return both.first();
  }();
  find_way(graph, from, middle, turn, half, buttons, context);
  find_way(graph, middle, to, turn + half, length - half, buttons, context);
}

// Take a doubtful state. If every state with a move reaches it, they also reach whatever it does.
// Otherwise one of them does not, and whatever that one misses is settled.
StateSet missed_by_some(const StateGraph& graph, const StateSet& movable, const Context& context) {
  const auto reached_from = [&](Word state, std::size_t turn) {
    return Walk(graph, state, Direction::forward, turn, context).closure();
  };
  StateSet missed(graph.size());
  StateSet doubtful(graph.size(), true);
  while (doubtful.count() > 0) {
    const Word state = doubtful.first();
    std::optional<Word> stuck;
    {
      StateSet others = Walk(graph, state, Direction::backward, 0, context).closure();
      others.merge(movable, [](Word reaches, Word moves) { return moves & ~reaches; });
      if (others.count() > 0) stuck = others.first();
    }
    StateSet reached = reached_from(stuck.value_or(state), 0);
    if (stuck) {
      missed.merge(complement(graph, reached), std::bit_or());
      doubtful.remove(missed);
      continue;
    }
    if (graph.alternates()) reached.merge(reached_from(state, 1), std::bit_and());
    doubtful.remove(reached);
  }
  return missed;
}

}  // namespace

StateSpace::StateSpace(const Puzzle& puzzle, const BitMatrix& anchor, Restriction only,
                       const Context& context)
    : graph_(std::make_shared<const StateGraph>(puzzle, anchor, only, context)) {}

std::uint64_t StateSpace::size() const { return graph_->size(); }

// Under `alternate`, one walk passes the first turn at the even distances, and another at the odd.
std::vector<std::uint64_t> StateSpace::depths(const Context& context) const {
  graph_->require_sets(2, context);
  std::vector<std::uint64_t> totals = {1};
  const std::size_t period = graph_->alternates() ? 2 : 1;
  for (std::size_t turn = 0; turn < period; ++turn) {
    Walk walk(*graph_, 0, Direction::backward, turn, context);
    for (std::size_t presses = 1, growing = 1; growing != 0; ++presses) {
      growing = walk.step() ? 1 : 0;
      totals.resize(std::max(totals.size(), presses + 1));
      if (walk.turn() % period == 0) totals[presses] = walk.states().count();
    }
  }
  std::vector<std::uint64_t> counts;
  std::uint64_t before = 0;
  for (const std::uint64_t total : totals) {
    counts.push_back(std::max(total, before) - before);
    before += counts.back();
  }
  while (counts.back() == 0) counts.pop_back();
  return detail::spoilable<"depths">(std::move(counts));
}

StateList StateSpace::at_depth(std::size_t presses, std::size_t limit,
                               const Context& context) const {
  return detail::spoilable<"at depth">(
      list_of(*graph_, detail::states_at(*graph_, presses, context), limit), *this, presses);
}

std::uint64_t StateSpace::count_reached(const std::function<bool(const BitMatrix&)>& missed,
                                        const Context& context) const {
  graph_->require_sets(2, context);
  const StateSet reached = Walk(*graph_, 0, Direction::forward, 0, context).closure();
  if (missed)
    complement(*graph_, reached).for_each([&](Word state) { return missed(graph_->board(state)); });
  return detail::spoilable<"reached", std::uint64_t>(reached.count(), *this, missed);
}

std::optional<std::vector<std::size_t>> StateSpace::shortest_sequence(
    const BitMatrix& start, const Context& context) const {
  const std::optional<Word> from = detail::spoilable<"start">(graph_->index_of(start));
  if (!from) return std::nullopt;
  graph_->require_sets(3, context);
  std::size_t length = 0;
  for (Walk walk(*graph_, *from, Direction::forward, 0, context); !walk.states().contains(0);
       ++length) {
    if (!walk.step()) return std::nullopt;
  }
  std::vector<std::size_t> buttons;
  find_way(*graph_, *from, 0, 0, length, buttons, context);
  return detail::spoilable<"sequence">(std::optional(std::move(buttons)));
}

Reach StateSpace::reach(std::size_t limit, const Context& context) const {
  const StateGraph& graph = *graph_;
  graph.require_sets(6, context);
  Reach result;
  const std::vector<std::uint64_t> counts = depths(context);
  for (const std::uint64_t count : counts) result.solvable += count;
  result.worst = counts.size() - 1;

  StateSet movable(size());
  {
    const StateSet all(size(), true);
    graph.step(all, movable, Direction::backward, 0, context);
    result.no_moves = list_of(graph, complement(graph, movable), limit);
    StateSet entered(size());
    graph.step(all, entered, Direction::forward, 0, context,
               [&](std::size_t b) { return graph.flip(b) != 0; });
    // A second press that undoes the first leads from no other state.
    for (std::size_t first = 0; graph.alternates() && first < graph.buttons(); ++first) {
      StateSet second_turn(size());
      StateSet entered_then(size());
      graph.step(all, second_turn, Direction::forward, 0, context,
                 [&](std::size_t b) { return b == first; });
      graph.step(second_turn, entered_then, Direction::forward, 1, context,
                 [&](std::size_t b) { return graph.flip(b) != graph.flip(first); });
      entered.merge(entered_then, std::bit_or());
    }
    result.no_predecessor = list_of(graph, complement(graph, entered), limit);
  }
  result.not_reached_from_all = list_of(graph, missed_by_some(graph, movable, context), limit);
  return result;
}

}  // namespace lightsout
