#include <lightsout/reach/detail/walk.hpp>

namespace lightsout::detail {
namespace {

StateSet within(const StateGraph& graph, std::size_t presses, const Context& context) {
  Walk walk(graph, 0, Direction::backward, presses, context);
  for (std::size_t left = presses; left > 0;) {
    --left;
    // Once the set has stopped growing, only the turn still matters.
    if (!walk.step()) left %= 2;
  }
  return std::move(walk).take();
}

}  // namespace

StateSet states_at(const StateGraph& graph, std::size_t presses, const Context& context) {
  graph.require_sets(3, context);
  StateSet states = within(graph, presses, context);
  if (presses > 0) states.remove(within(graph, presses - 1, context));
  return states;
}

}  // namespace lightsout::detail
