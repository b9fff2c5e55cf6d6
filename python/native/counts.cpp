// Counting solutions and orbits.
#include "python/native/bindings.hpp"

namespace lightsout::python {
namespace {

using Counted = std::optional<std::tuple<std::uint64_t, std::uint64_t, std::uint64_t>>;

Counted if_any(const ShortestCount& found) {
  if (found.solutions == 0) return std::nullopt;
  return std::tuple(found.presses, found.solutions, found.classes);
}

using OrbitFields =
    std::tuple<std::uint64_t, std::uint64_t, std::uint64_t, Board, std::uint64_t, Board>;

// With a start, only its own.
std::vector<OrbitFields> list_orbits(const Game& game, const std::optional<Board>& start,
                                     bool check, const Limits& limits) {
  return call(limits, false, [&](const Context& context) {
    const Orbits orbits(game.puzzle, game.target_board(), game.only, context);
    if (check && !orbits.holds(context))
      throw CheckError("the check failed: a second search finds other orbits");
    const std::uint64_t count = start ? 1 : orbits.count();
    require_bytes(1500 * static_cast<double>(count), "the list of orbits", context);
    std::vector<OrbitFields> list;
    while (list.size() < count) {
      auto [number, states, lights, state, left, closest] =
          start ? orbits.of(*start) : orbits.at(list.size() + 1);
      list.emplace_back(number, states, lights, std::move(state), left, std::move(closest));
    }
    return list;
  });
}

}  // namespace

void bind_counts(nb::module_& module) {
  module.def("count_solutions", [](const Game& game, const Board& start, bool check,
                                   const Limits& limits) {
    return call(limits, false, [&](const Context& context) {
      const SolutionCount found = count_solutions(game, start, {.check = check}, context);
      return std::tuple(found.nullity, found.solutions.text, found.classes.text);
    });
  });
  module.def("count_by_presses",
             [](const Game& game, const Board& start, bool check, const Limits& limits) {
               return call(limits, false, [&](const Context& context) {
                 return count_by_presses(game, start, {.check = check}, context);
               });
             });
  module.def("count_shortest",
             [](const Game& game, const Board& start, bool check, const Limits& limits) {
               return call(limits, false, [&](const Context& context) {
                 return if_any(count_shortest(game, start, {.check = check}, context));
               });
             });
  module.def("count_lightest_patterns", [](const Puzzle& puzzle, bool check, const Limits& limits) {
    return call(limits, false, [&](const Context& context) {
      return if_any(count_lightest_patterns(puzzle, {.check = check}, context));
    });
  });
  module.def("orbits", list_orbits, nb::arg(), nb::arg().none(), nb::arg(), nb::arg());
}

}  // namespace lightsout::python
