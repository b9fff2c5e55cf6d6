#include <lightsout/base/detail/poller.hpp>
#include <lightsout/minimal/detail/tied_choices.hpp>

namespace lightsout::detail {

TiedChoices::TiedChoices(std::vector<Tie> ties, std::size_t states)
    : ties_(std::move(ties)),
      ties_by_side_(2 * states,
                    [&](auto add) {
                      for (std::size_t i = 0; i < ties_.size(); ++i) {
                        for (const std::size_t side : sides_of(ties_[i])) add(side, i);
                      }
                    }),
      remaining_(2 * states),
      is_removed_(ties_.size()) {
  for (std::size_t side = 0; side < remaining_.size(); ++side)
    remaining_[side] = static_cast<std::uint32_t>(ties_by_side_[side].size());
}

std::array<std::size_t, 3> TiedChoices::sides_of(const Tie& tie) {
  constexpr std::size_t kSides = 2;
  return {kSides * tie.whole, kSides * tie.left + 1, kSides * tie.right + 1};
}

// A state that loses the last tie on one side loses those on the other.
void TiedChoices::forbid(std::size_t leaf_state) {
  for (doomed_sides_ = {2 * leaf_state + 1}; !doomed_sides_.empty();) {
    const std::size_t doomed = doomed_sides_.back();
    doomed_sides_.pop_back();
    for (const std::uint32_t tie : ties_by_side_[doomed]) {
      if (is_removed_[tie]) continue;
      is_removed_[tie] = true;
      removed_.push_back(tie);
      for (const std::size_t side : sides_of(ties_[tie])) {
        if (--remaining_[side] == 0) doomed_sides_.push_back(side ^ 1);
      }
    }
  }
}

void TiedChoices::restore(std::size_t removals) {
  for (; removed_.size() > removals; removed_.pop_back()) {
    is_removed_[removed_.back()] = false;
    for (const std::size_t side : sides_of(ties_[removed_.back()])) ++remaining_[side];
  }
}

std::vector<BitVector> TiedChoices::first(std::span<const Choice> choices, BitVector fixed,
                                          std::size_t keep, const Context& context) && {
  // A button that was left alone, and could have been pressed.
  struct Fork {
    std::size_t choice;
    std::size_t removals;
  };
  std::vector<Fork> forks;
  std::vector<BitVector> found;
  Poller poller(context);
  for (std::size_t next = 0;;) {
    for (; next < choices.size(); ++next) {
      poller.count();
      const auto [button, unpressed, pressed] = choices[next];
      if (is_possible(unpressed) && is_possible(pressed)) {
        forks.push_back({next, removed_.size()});
        forbid(pressed);
      }
      fixed.set(button, is_possible(pressed));
    }
    found.push_back(fixed);
    if (found.size() == keep || forks.empty()) return found;
    next = forks.back().choice;
    restore(forks.back().removals);
    forks.pop_back();
    forbid(choices[next].unpressed);
  }
}

}  // namespace lightsout::detail
