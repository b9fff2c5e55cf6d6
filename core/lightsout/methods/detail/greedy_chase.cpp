// When no light forces a button, one is freed at the light that is nearest to forcing, so that the
// decided region grows along one compact front. A button's line is held only until its last light
// has been used; after that, its slot goes to another button.
#include <array>
#include <deque>
#include <utility>

#include <fmt/core.h>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/methods/detail/chase.hpp>
#include <lightsout/puzzle/detail/index_lists.hpp>

#include "kernels/dispatch.hpp"

namespace lightsout::detail {
namespace {

using Index = IndexLists::Index;
constexpr Index kNone = UINT32_MAX;

// With both, the light forces the button. Alone, a button is free, and a light is a check.
struct Step {
  Index light;
  Index button;
};

class Scheduler {
 public:
  Scheduler(const IndexLists& by_light, const IndexLists& by_button)
      : by_light_(by_light),
        by_button_(by_button),
        undecided_(by_light.size()),
        decided_(by_button.size()) {
    for (Index light = 0; light < by_light.size(); ++light) {
      undecided_[light] = static_cast<Index>(by_light[light].size());
      if (undecided_[light] == 0) steps_.push_back({light, kNone});
      if (undecided_[light] == 1) waiting_[1].push_back(light);
    }
  }

  std::vector<Step> run(Poller& poller) && {
    for (Index unreached = 0; unreached < by_button_.size(); poller.count()) {
      if (decided_[unreached]) {
        ++unreached;
      } else if (const Index light = nearest_light(); light == kNone) {
        decide({kNone, unreached});
      } else {
        const auto buttons = by_light_[light];
        const Index button =
            *std::find_if(buttons.begin(), buttons.end(), [&](Index b) { return !decided_[b]; });
        decide({undecided_[light] == 1 ? light : kNone, button});
      }
    }
    return std::move(steps_);
  }

 private:
  // Of the lights with the fewest undecided buttons, the one that has waited longest.
  Index nearest_light() {
    for (Index count = 1; count < waiting_.size(); ++count) {
      std::deque<Index>& queue = waiting_[count];
      while (!queue.empty() && undecided_[queue.front()] != count) queue.pop_front();
      if (!queue.empty()) return queue.front();
    }
    return kNone;
  }

  void decide(const Step& step) {
    steps_.push_back(step);
    decided_[step.button] = true;
    for (const Index light : by_button_[step.button]) {
      const Index left = --undecided_[light];
      if (left == 0 && light != step.light) steps_.push_back({light, kNone});
      if (left > 0 && left < waiting_.size()) waiting_[left].push_back(light);
    }
  }

  const IndexLists& by_light_;
  const IndexLists& by_button_;
  std::vector<Index> undecided_;
  std::vector<bool> decided_;
  std::array<std::deque<Index>, 12> waiting_;  // Lights by their undecided buttons; some stale.
  std::vector<Step> steps_;
};

class GreedyChase final : public Chase {
 public:
  GreedyChase(const Puzzle& puzzle, Poller poller)
      : by_light_(puzzle.lights(),
                  [&](auto add) {
                    puzzle.for_each_button([&](std::size_t button, auto lights) {
                      poller.count(lights.size());
                      for (const std::size_t light : lights) add(light, button);
                    });
                  }),
        slot_of_(puzzle.buttons()) {
    const IndexLists by_button(puzzle.buttons(), [&](auto add) {
      for (std::size_t light = 0; light < by_light_.size(); ++light) {
        poller.count(by_light_[light].size());
        for (const Index button : by_light_[light]) add(button, light);
      }
    });
    steps_ = Scheduler(by_light_, by_button).run(poller);
    assign_slots(by_button);
  }

  std::size_t buttons() const override { return slot_of_.size(); }
  std::size_t free_buttons() const override { return steps_.size() - by_light_.size(); }
  std::size_t checks() const override { return steps_.size() - buttons(); }
  double pass_bytes() const override { return matrix_bytes(slots_, kernels::kLineBits); }

  BitMatrix pass(const BitMatrix& presses, const ChaseHooks& hooks) const override {
    const auto sum_lines = kernels::active().sum_lines;
    BitMatrix slots(slots_, kernels::kLineBits);
    BitMatrix wrong(checks(), kernels::kLineBits);
    std::array<Word, kernels::kLineWords> wanted{};
    std::vector<const Word*> sources;
    std::size_t next_press = 0;
    std::size_t next_check = 0;
    constexpr std::size_t kButtonsBetweenReports = 1 << 16;
    std::size_t unreported = 0;
    for (const auto& [light, button] : steps_) {
      sources.clear();
      if (light == kNone) {
        sources.push_back(presses.row(next_press++).data());
      } else {
        for (const Index other : by_light_[light]) {
          if (other != button) sources.push_back(slots.row(slot_of_[other]).data());
        }
        if (hooks.wanted) {
          hooks.wanted(light, wanted.data());
          sources.push_back(wanted.data());
        }
      }
      Word* target =
          (button == kNone ? wrong.row(next_check++) : slots.row(slot_of_[button])).data();
      sum_lines(target, sources.data(), sources.size(), 1);
      if (button == kNone) continue;
      if (hooks.decided) hooks.decided(button, target);
      if (hooks.advanced && ++unreported == kButtonsBetweenReports)
        hooks.advanced(std::exchange(unreported, 0));
    }
    if (hooks.advanced) hooks.advanced(unreported);
    return wrong;
  }

 private:
  void assign_slots(const IndexLists& by_button) {
    std::vector<Index> uses_left(buttons());
    std::vector<Index> spare;
    for (const auto& [light, button] : steps_) {
      if (button != kNone) {
        if (spare.empty()) spare.push_back(slots_++);
        slot_of_[button] = spare.back();
        uses_left[button] = static_cast<Index>(by_button[button].size());
        if (uses_left[button] > 0) spare.pop_back();
      }
      if (light == kNone) continue;
      for (const Index used : by_light_[light]) {
        if (--uses_left[used] == 0) spare.push_back(slot_of_[used]);
      }
    }
  }

  IndexLists by_light_;
  std::vector<Index> slot_of_;
  std::vector<Step> steps_;
  Index slots_ = 0;
};

}  // namespace

ChaseSize estimate_greedy_chase(const Puzzle& puzzle) {
  const auto lights = static_cast<double>(puzzle.lights());
  const auto buttons = static_cast<double>(puzzle.buttons());
  double toggles = 0;
  if (const Grid* grid = puzzle.grid()) {
    const std::size_t each = grid->rule.has_offsets() ? grid->rule.offsets().size()
                                                      : grid->shape.rows + grid->shape.cols;
    toggles = buttons * static_cast<double>(each);
  } else {
    puzzle.for_each_button([&](std::size_t /*button*/, std::span<const std::size_t> toggled) {
      toggles += static_cast<double>(toggled.size());
    });
  }
  // Few buttons are forced before all but one of a light's have been freed.
  const double free_buttons = std::max(buttons - lights, toggles / std::max(lights, 1.0));
  constexpr double kSchedulingSlowdown = 40;
  return {free_buttons, toggles * kSchedulingSlowdown, 8 * toggles + 24 * (lights + buttons)};
}

std::unique_ptr<Chase> schedule_greedy_chase(const Puzzle& puzzle, const Context& context) {
  if (std::max(puzzle.lights(), puzzle.buttons()) >= kNone) {
    throw LimitError(
        fmt::format("chasing {} is past the limit of 2^32-2 lights", describe(puzzle)));
  }
  return std::make_unique<GreedyChase>(puzzle, Poller(context));
}

}  // namespace lightsout::detail
