// Counting and listing states, and solving by hand.
#include "python/native/bindings.hpp"

namespace lightsout::python {
namespace {

// How many there are, and a stack of the first few.
using Listed = std::pair<std::uint64_t, BitMatrix>;

Listed listed(const Game& game, const StateList& list, const Context& context) {
  return {list.count, stack_of(game.lights.layout(), list.states, context)};
}

std::vector<std::string> depths(const Game& game, bool check, const Limits& limits) {
  return call(limits, false, [&](const Context& context) {
    std::vector<std::string> counts;
    double bytes = 0;
    const auto keep = [&](std::uint64_t /*presses*/, const Count& states) {
      stop_if_asked(context);
      require_bytes(bytes += 3.0 * static_cast<double>(states.text.size()), "the counts", context);
      counts.push_back(states.text);
    };
    for_each_depth(game, keep, {.check = check}, context);
    return counts;
  });
}

BitMatrix unreachable_states(const Game& game, const Board& start, std::uint64_t limit, bool check,
                             const Limits& limits) {
  return call(limits, false, [&](const Context& context) {
    const Layout& layout = game.lights.layout();
    std::vector<Board> states;
    const auto keep = [&](const Board& state) {
      stop_if_asked(context);
      require_bytes(static_cast<double>(states.size()) * (2 * board_bytes(layout) + 256),
                    "the list of states", context);
      states.push_back(state);
    };
    for_each_unreachable(game, start, limit, keep, {.check = check}, context);
    return stack_of(layout, states, context);
  });
}

auto reach(const Game& game, std::size_t limit, const Limits& limits) {
  return call(limits, false, [&](const Context& context) {
    const auto [states, found] = summarize_reach(game, limit, context);
    return std::tuple(states, found.solvable, found.worst, listed(game, found.no_moves, context),
                      listed(game, found.no_predecessor, context),
                      listed(game, found.not_reached_from_all, context));
  });
}

auto classes(const Game& game, bool check, const Limits& limits) {
  return call(limits, is_small(game.puzzle), [&](const Context& context) {
    const Layout& layout = game.lights.layout();
    const StateClasses found = state_classes(game.puzzle, {.check = check}, context);
    return std::tuple(stack_of_sets(layout, found.checks, context),
                      stack_of_sets(layout, found.representatives, context),
                      layout.to_board(found.alone));
  });
}

auto worst(const Game& game, std::string_view method, bool check, bool closest, bool board,
           std::optional<double> effort, const Limits& limits) {
  const WorstOptions options{method_named(method), check, closest, board, effort};
  return call(limits, false, [&](const Context& context) {
    WorstCase found = worst_case(game, options, context);
    return std::tuple(found.nullity, found.lower_bound, found.upper_bound, std::move(found.start));
  });
}

// The text, and the JSON that the command writes.
std::pair<nb::bytes, nb::bytes> explanation(const Game& game, const Limits& limits) {
  const auto [words, json] = call(limits, false, [&](const Context& context) {
    const Explanation found = explain(game, context);
    TextBuffer line;
    append_json_line(line, explain_in_json(game, found));
    return std::pair(explain_in_words(game, found), std::move(line.text));
  });
  return {to_bytes(words), to_bytes(json)};
}

}  // namespace

void bind_states(nb::module_& module) {
  bind_counts(module);
  module.def("depths", depths);
  module.def("farthest", [](const Game& game, std::size_t limit, bool check, const Limits& limits) {
    return call(limits, false, [&](const Context& context) {
      const Farthest found = farthest_states(game, limit, {.check = check}, context);
      return std::pair(found.presses, listed(game, found.states, context));
    });
  });
  module.def("count_unreachable_freely",
             [](const Puzzle& puzzle, bool check, const Limits& limits) {
               return call(limits, is_small(puzzle), [&](const Context& context) {
                 return count_unreachable(puzzle, {.check = check}, context).unreachable.text;
               });
             });
  module.def("count_unreachable",
             [](const Game& game, const Board& start, bool check, const Limits& limits) {
               return call(limits, false, [&](const Context& context) {
                 return count_unreachable(game, start, {.check = check}, context).unreachable.text;
               });
             });
  module.def("unreachable_states", unreachable_states);
  module.def("worst_case", worst, nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg(),
             nb::arg().none(), nb::arg());
  module.def("reach", reach);
  module.def("classes", classes);
  module.def("explain", explanation);
}

}  // namespace lightsout::python
