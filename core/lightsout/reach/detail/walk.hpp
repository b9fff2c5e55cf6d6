// The states within k + 1 presses of an origin are the origin, and one step from those within k. So
// a search needs only two sets, and no frontier. Under `alternate` the turn goes with the set.
#pragma once

#include <lightsout/reach/detail/state_graph.hpp>

namespace lightsout::detail {

class Walk {
 public:
  /// Forward, `turn` is that of the first press; backward, that of the press after the origin.
  Walk(const StateGraph& graph, Word origin, Direction direction, std::size_t turn,
       const Context& context)
      : graph_(graph),
        origin_(origin),
        direction_(direction),
        first_turn_(turn),
        context_(context),
        states_(graph.size()),
        spare_(graph.size()) {
    states_.insert(origin);
  }

  const StateSet& states() const { return states_; }
  /// The turn in which the current states stand.
  std::size_t turn() const { return first_turn_ + steps_; }
  StateSet take() && { return std::move(states_); }

  /// To the states at exactly one more press.
  void step_exactly() {
    graph_.step(states_, spare_, direction_, turn() + (direction_ == Direction::backward ? 1 : 0),
                context_);
    std::swap(states_, spare_);
    ++steps_;
  }

  /// To those within one more. Returns false once they have stopped growing.
  bool step() {
    counts_.push_back(states_.count());
    step_exactly();
    // A way may end in either turn, but starts in just one.
    const std::size_t period = graph_.alternates() ? 2 : 1;
    if (direction_ == Direction::backward || steps_ % period == 0) states_.insert(origin_);
    return steps_ < period || states_.count() != counts_[steps_ - period];
  }

  /// Forward, all that is reached; backward, all that reaches the origin from a first turn.
  StateSet closure() && {
    while (step()) {
    }
    if (graph_.alternates() && direction_ == Direction::forward)
      states_.merge(spare_, std::bit_or());
    if (graph_.alternates() && direction_ == Direction::backward && turn() % 2 != 0) step();
    return std::move(states_);
  }

 private:
  const StateGraph& graph_;
  Word origin_;
  Direction direction_;
  std::size_t first_turn_;
  const Context& context_;
  StateSet states_;
  StateSet spare_;
  std::size_t steps_ = 0;
  std::vector<std::uint64_t> counts_;
};

/// The states that need exactly this many presses to reach the anchor.
StateSet states_at(const StateGraph& graph, std::size_t presses, const Context& context);

}  // namespace lightsout::detail
