#include <string>
#include <unordered_map>

#include <lightsout/base/detail/poller.hpp>
#include <lightsout/modular/detail/depths.hpp>

namespace lightsout::modular {

double state_search_steps(const Puzzle& puzzle, double states, const Context& context) {
  const auto lights = static_cast<double>(puzzle.lights());
  if (!lightsout::detail::fits_in_memory(context, states * (160 + 4 * lights))) return kEndless;
  return states * static_cast<double>(puzzle.buttons()) * (1000 + 10 * lights);
}

DepthCounts depths_by_states(const Puzzle& puzzle, const Ring& ring, std::size_t examples,
                             const Context& context) {
  using State = std::u32string;
  // Each state has the one before it, and the button between them.
  struct Step;
  using Entry = std::pair<const State, Step>;
  struct Step {
    const Entry* before;
    std::size_t button;
  };
  std::vector<std::vector<Effect>> buttons;
  puzzle.for_each_button([&](std::size_t /*button*/, std::span<const Effect> effects) {
    buttons.emplace_back(effects.begin(), effects.end());
  });
  std::unordered_map<State, Step> seen = {{State(puzzle.lights(), 0), {nullptr, 0}}};
  std::vector<const Entry*> layer = {&*seen.begin()};
  lightsout::detail::Poller poller(context);
  DepthCounts counts;
  for (slong depth = 0;; ++depth) {
    fmpz_poly_set_coeff_ui(counts.states, depth, layer.size());
    std::vector<const Entry*> next;
    State state;
    for (const Entry* from : layer) {
      poller.count(buttons.size());
      for (std::size_t button = 0; button < buttons.size(); ++button) {
        state = from->first;
        for (const auto& [light, amount] : buttons[button])
          state[light] = ring.add(state[light], ring.of(amount));
        if (const auto [entry, is_new] = seen.try_emplace(state, Step{from, button}); is_new)
          next.push_back(&*entry);
      }
    }
    if (next.empty()) break;
    layer = std::move(next);
  }
  layer.resize(std::min(layer.size(), examples));
  for (const Entry* entry : layer) {
    Vector& presses = counts.farthest.emplace_back(buttons.size());
    for (; entry->second.before != nullptr; entry = entry->second.before)
      ++presses[entry->second.button];
  }
  return counts;
}

}  // namespace lightsout::modular
