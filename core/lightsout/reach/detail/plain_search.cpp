#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/puzzle/replay.hpp>
#include <lightsout/reach/detail/plain_search.hpp>

namespace lightsout::detail {
namespace {

bool needs_lit(Restriction only, std::size_t turn) {
  return only == Restriction::lit || (only == Restriction::alternate && turn % 2 == 0);
}

std::size_t turns_of(Restriction only) { return only == Restriction::alternate ? 2 : 1; }

BitVector effect_of_button(const Puzzle& puzzle, std::size_t button) {
  const Layout buttons = Layout::of_buttons(puzzle);
  BitVector pressed(buttons.size());
  pressed.flip(button);
  return Layout::of_lights(puzzle).to_vector(effect_of(puzzle, buttons.to_board(pressed)));
}

}  // namespace

// Half a byte is left for the search that is being checked.
double PlainSearch::bytes_for(double states, Restriction only) {
  return states * (static_cast<double>(turns_of(only) * sizeof(Distance)) + 0.5);
}

PlainSearch::PlainSearch(const Puzzle& puzzle, const BitMatrix& anchor, Restriction only, Ways ways,
                         const Context& context)
    : lights_(Layout::of_lights(puzzle)),
      anchor_(lights_.to_vector(anchor)),
      only_(only),
      ways_(ways) {
  if (only != Restriction::any && puzzle.lights() != puzzle.buttons())
    throw InputError("a press restriction needs a light on each button");
  find_basis(puzzle, context);
  require_memory(context, bytes_for(std::exp2(basis_.size()), only),
                 fmt::format("checking a search of 2^{} states", basis_.size()));
  search(buttons_of(puzzle, context), context);
}

void PlainSearch::find_basis(const Puzzle& puzzle, const Context& context) {
  for (std::size_t button = 0; button < puzzle.buttons(); ++button) {
    report_progress(context, 0);
    BitVector change = effect_of_button(puzzle, button);
    for (std::size_t i = 0; i < basis_.size(); ++i) {
      if (change.get(leading_[i])) change ^= basis_[i];
    }
    if (!change.any()) continue;
    if (basis_.size() == 60) throw LimitError(describe(puzzle) + " has over 2^60 states to check");
    std::size_t light = 0;
    while (!change.get(light)) ++light;
    for (BitVector& earlier : basis_) {
      if (earlier.get(light)) earlier ^= change;
    }
    basis_.push_back(std::move(change));
    leading_.push_back(light);
  }
}

std::vector<PlainSearch::Button> PlainSearch::buttons_of(const Puzzle& puzzle,
                                                         const Context& context) const {
  std::vector<Button> buttons;
  for (std::size_t number = 0; number < puzzle.buttons(); ++number) {
    report_progress(context, 0);
    Button& button = buttons.emplace_back();
    button.flips = leading_bits(effect_of_button(puzzle, number));
    if (only_ == Restriction::any) continue;
    button.lit_at_anchor = anchor_.get(number);
    for (std::size_t i = 0; i < basis_.size(); ++i)
      button.light |= Word{basis_[i].get(number)} << i;
  }
  return buttons;
}

// A way starts in the first turn, and may end in either.
void PlainSearch::search(const std::vector<Button>& buttons, const Context& context) {
  const bool forward = ways_ == Ways::from_anchor;
  const Word states = Word{1} << basis_.size();
  Poller poller(context);
  by_turn_.resize(turns_of(only_));
  for (std::vector<Distance>& distances : by_turn_) {
    distances.reserve(states);
    for (; distances.size() < states; poller.count()) distances.push_back(kUnseen);
  }
  by_turn_.front()[0] = 0;
  if (!forward) by_turn_.back()[0] = 0;

  const auto spread = [&](Distance depth, std::size_t turn) {
    const std::size_t other_turn = (turn + 1) % by_turn_.size();
    const bool lit_needed = needs_lit(only_, forward ? turn : other_turn);
    const std::span<Distance> from = by_turn_[turn];
    const std::span<Distance> to = by_turn_[other_turn];
    bool found = false;
    for (Word state = 0; state < states; ++state) {
      if (state % 4096 == 0) report_progress(context, 0);
      if (from[state] != depth) continue;
      found = true;
      for (const Button& button : buttons) {
        const Word other = state ^ button.flips;
        if (to[other] != kUnseen) continue;
        const Word before = forward ? state : other;
        const bool lit = button.lit_at_anchor != (__builtin_parityll(before & button.light) != 0);
        if (only_ == Restriction::any || lit == lit_needed) to[other] = depth + 1;
      }
    }
    return found;
  };
  for (Distance depth = 0; depth + 1 < kUnseen; ++depth) {
    bool found = false;
    for (std::size_t turn = 0; turn < by_turn_.size(); ++turn) found |= spread(depth, turn);
    if (!found) return;
  }
  throw LimitError(fmt::format("a search is checked to a depth of {} presses", kUnseen - 2));
}

Word PlainSearch::leading_bits(const BitVector& change) const {
  Word bits = 0;
  for (std::size_t i = 0; i < leading_.size(); ++i) bits |= Word{change.get(leading_[i])} << i;
  return bits;
}

PlainSearch::Distance PlainSearch::distance_at(Word state) const {
  const Distance first = by_turn_.front()[state];
  return ways_ == Ways::to_anchor ? first : std::min(first, by_turn_.back()[state]);
}

std::optional<std::size_t> PlainSearch::distance(const BitMatrix& state) const {
  BitVector change = lights_.to_vector(state) ^ anchor_;
  const Word number = leading_bits(change);
  for (std::size_t i = 0; i < basis_.size(); ++i) {
    if ((number >> i & 1) != 0) change ^= basis_[i];
  }
  if (change.any() || distance_at(number) == kUnseen) return std::nullopt;
  return distance_at(number);
}

std::vector<std::uint64_t> PlainSearch::depths() const {
  std::vector<std::uint64_t> counts(kUnseen + 1);
  for (Word state = 0; state < by_turn_[0].size(); ++state) ++counts[distance_at(state)];
  counts.pop_back();
  while (counts.back() == 0) counts.pop_back();
  return counts;
}

bool is_legal_solution(const Puzzle& puzzle, Restriction only, const BitMatrix& start,
                       const BitMatrix& target, std::span<const std::size_t> presses) {
  const Layout layout = Layout::of_lights(puzzle);
  BitVector lights = layout.to_vector(start);
  for (std::size_t turn = 0; turn < presses.size(); ++turn) {
    const std::size_t button = presses[turn];
    if (button >= puzzle.buttons()) return false;
    if (only != Restriction::any && lights.get(button) != needs_lit(only, turn)) return false;
    lights ^= effect_of_button(puzzle, button);
  }
  return lights == layout.to_vector(target);
}

}  // namespace lightsout::detail
