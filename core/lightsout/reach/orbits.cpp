// Orbits are strongly connected components, found by Tarjan's search. That finishes an orbit only
// after all that it leads to, so the fewest lights left are known by then.
#include <algorithm>
#include <numeric>

#include <fmt/core.h>

#include <lightsout/base/cost.hpp>
#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/detail/seam.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/base/wording.hpp>
#include <lightsout/reach/orbits.hpp>

namespace lightsout {
namespace {

// The first light is the highest bit, so that states are in the order of their texts.
using State = std::uint32_t;
// A state's wrong lights, and under them the state: the least is the best.
using Ranked = std::uint64_t;

constexpr std::size_t kMostLights = 30;
constexpr std::uint32_t kFinished = 1U << 31;

struct Component {
  Ranked own = UINT64_MAX;
  Ranked reached = UINT64_MAX;
  std::uint32_t states = 0;
  std::uint32_t number = 0;
};

}  // namespace

struct Orbits::Search {
  Search(const Puzzle& puzzle, const BitMatrix& goal, Restriction restriction,
         const Context& context)
      : layout(Layout::of_lights(puzzle)), only(restriction), target(state_of(goal)) {
    puzzle.for_each_button([&](std::size_t /*button*/, std::span<const std::size_t> lights) {
      State& flip = flips.emplace_back();
      for (const std::size_t light : lights) flip |= bit_of(light);
    });
    marks.resize(std::size_t{1} << layout.size());
    detail::Poller poller(context);
    for (std::size_t root = 0; root < marks.size(); ++root) {
      if (marks[root] == 0) explore(static_cast<State>(root), poller);
    }
    marks = detail::spoilable<"orbits">(std::move(marks));
    order.resize(components.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::uint32_t id) { return components[id].own; });
    for (std::uint32_t i = 0; i < order.size(); ++i) components[order[i]].number = i + 1;
  }

  State bit_of(std::size_t light) const { return State{1} << (layout.size() - 1 - light); }
  Ranked ranked(State state) const { return Ranked(std::popcount(state ^ target)) << 32 | state; }
  std::uint32_t id_of(State state) const { return marks[state] ^ kFinished; }

  State state_of(const BitMatrix& board) const {
    const BitVector lights = layout.to_vector(board);
    State state = 0;
    for (std::size_t light = 0; light < lights.size(); ++light)
      state |= lights.get(light) ? bit_of(light) : 0;
    return state;
  }

  BitMatrix board_of(Ranked state) const {
    BitVector lights(layout.size());
    for (std::size_t light = 0; light < lights.size(); ++light)
      lights.set(light, (state & bit_of(light)) != 0);
    return layout.to_board(lights);
  }

  bool is_legal(State state, std::size_t button) const {
    return only == Restriction::any || may_press(only, 0, (state & bit_of(button)) != 0);
  }

  void explore(State root, detail::Poller& poller) {
    struct Frame {
      State state;
      std::uint32_t lowest;
      std::uint32_t button;
    };
    std::vector<Frame> path;
    std::vector<State> open;
    // While a state is open, its mark is its place in that list, from 1.
    const auto enter = [&](State state) {
      open.push_back(state);
      path.push_back({state, marks[state] = static_cast<std::uint32_t>(open.size()), 0});
      poller.count(flips.size());
    };
    for (enter(root); !path.empty();) {
      Frame& top = path.back();
      if (top.button == flips.size()) {
        const Frame left = top;
        path.pop_back();
        if (left.lowest != marks[left.state]) {
          path.back().lowest = std::min(path.back().lowest, left.lowest);
          continue;
        }
        finish(std::span(open).subspan(left.lowest - 1));
        open.resize(left.lowest - 1);
      } else if (const std::size_t button = top.button++; is_legal(top.state, button)) {
        const State next = top.state ^ flips[button];
        marks[next] == 0 ? enter(next) : void(top.lowest = std::min(top.lowest, marks[next]));
      }
    }
  }

  void finish(std::span<const State> members) {
    const auto id = static_cast<std::uint32_t>(components.size());
    Component& found = components.emplace_back();
    found.states = static_cast<std::uint32_t>(members.size());
    for (const State state : members) {
      marks[state] = kFinished | id;
      found.reached = found.own = std::min(found.own, ranked(state));
    }
    for (const State state : members) {
      for (std::size_t button = 0; button < flips.size(); ++button) {
        if (is_legal(state, button))
          found.reached = std::min(found.reached, components[id_of(state ^ flips[button])].reached);
      }
    }
  }

  // Spreads from a state to those not seen yet, as far as `may_enter` allows. Returns their number.
  template <class MayEnter>
  std::size_t spread(State from, bool forward, std::vector<bool>& seen, MayEnter may_enter) const {
    if (seen[from] || !may_enter(from)) return 0;
    std::vector<State> queue = {from};
    seen[from] = true;
    for (std::size_t at = 0; at < queue.size(); ++at) {
      for (std::size_t button = 0; button < flips.size(); ++button) {
        const State next = queue[at] ^ flips[button];
        if (seen[next] || !is_legal(forward ? queue[at] : next, button) || !may_enter(next))
          continue;
        seen[next] = true;
        queue.push_back(next);
      }
    }
    return queue.size();
  }

  Layout layout;
  Restriction only;
  State target;
  std::vector<State> flips;
  std::vector<std::uint32_t> marks;
  std::vector<Component> components;  // As they were finished.
  std::vector<std::uint32_t> order;
};

void require_orbits(Restriction only) {
  if (only == Restriction::alternate)
    throw InputError(
        worded("`only` alternate has no orbits: what a state reaches depends on the turn"));
}

Orbits::Orbits(const Puzzle& puzzle, const BitMatrix& target, Restriction only,
               const Context& context) {
  require_orbits(only);
  if (only != Restriction::any && puzzle.lights() != puzzle.buttons())
    throw InputError(worded("`only` needs a light on each button"));
  if (puzzle.lights() > kMostLights)
    throw LimitError(fmt::format("orbits are found for at most {} lights, and {} has {}",
                                 kMostLights, describe(puzzle), puzzle.lights()));
  const auto states = static_cast<double>(Word{1} << puzzle.lights());
  detail::require_memory(context, 48 * states, "finding the orbits");
  detail::announce("finding the orbits", 2e-8 * states * static_cast<double>(puzzle.buttons()),
                   context);
  search_ = std::make_shared<const Search>(puzzle, target, only, context);
}

std::uint64_t Orbits::count() const { return search_->order.size(); }

Orbit Orbits::at(std::uint64_t number) const {
  if (number - 1 >= count()) throw InputError(fmt::format("there is no orbit {}", number));
  const Component& found = search_->components[search_->order[number - 1]];
  return {number,
          found.states,
          found.own >> 32,
          search_->board_of(found.own),
          found.reached >> 32,
          search_->board_of(found.reached)};
}

Orbit Orbits::of(const BitMatrix& state) const {
  return at(search_->components[search_->id_of(search_->state_of(state))].number);
}

Orbit Orbits::hardest() const {
  const auto left = [&](std::uint32_t id) { return search_->components[id].reached >> 32; };
  return at(search_->components[std::ranges::max(search_->order, {}, left)].number);
}

// Each orbit is connected both ways, and no press leads to a later one; so these are the orbits.
// Spreading backward from the best states first then meets each state from its closest.
bool Orbits::holds(const Context& context) const {
  const Search& search = *search_;
  const std::size_t states = search.marks.size();
  for (const bool forward : {true, false}) {
    std::vector<bool> seen(states);
    std::size_t total = 0;
    for (std::uint32_t id = 0; const Component& orbit : search.components) {
      detail::report_progress(context, 0);
      const auto is_inside = [&](State state) {
        return search.id_of(state) == id && search.ranked(state) >= orbit.own;
      };
      if (search.spread(static_cast<State>(orbit.own), forward, seen, is_inside) != orbit.states)
        return false;
      total += orbit.states, ++id;
    }
    if (total != states) return false;
  }
  bool agrees = true;
  std::vector<bool> seen(states);
  for (const std::uint32_t best : search.order) {
    const Ranked closest = search.components[best].own;
    search.spread(static_cast<State>(closest), false, seen, [&](State state) {
      const std::uint32_t id = search.id_of(state);
      agrees = agrees && search.components[id].reached == closest;
      for (std::size_t button = 0; button < search.flips.size(); ++button)
        agrees = agrees && !(search.is_legal(state, button) &&
                             search.id_of(state ^ search.flips[button]) > id);
      return true;
    });
  }
  return agrees;
}

}  // namespace lightsout
