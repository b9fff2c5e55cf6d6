#include <fmt/core.h>

#include "experiments/commands/commands.hpp"
#include "experiments/render/boards.hpp"

namespace lightsout::cli {
namespace {

Value in_json(const Layout& layout, const StateList& list) {
  ValueList states;
  for (const Board& state : list.states) states.emplace_back(to_text(layout, state));
  return ValueObject{{"count", list.count}, {"states", states}};
}

std::string in_words(std::string_view question, const Layout& layout, const StateList& list) {
  if (list.count == 0) return fmt::format("\n{} None.\n", question);
  BitMatrix states(list.states.size(), layout.size());
  for (std::size_t i = 0; i < states.rows(); ++i)
    states.set_row(i, layout.to_vector(list.states[i]));
  return fmt::format("\n{} {}{}:\n", question, counted(list.count, "state", "states"),
                     states.rows() < list.count
                         ? fmt::format(", of which the first {}", states.rows())
                         : "") +
         show_sets(Labels(layout), states,
                   [](std::size_t i) { return fmt::format("state {}", i + 1); });
}

Status report(const Game& game, const Arguments& arguments, const RunOptions& run) {
  const Format format = choose_format(arguments, {Format::text, Format::json});
  Output output(run);
  const auto [states, reach] =
      summarize_reach(game, arguments.integer("limit").value_or(10), single_context(run));
  const Layout& layout = game.lights.layout();
  if (format == Format::json) {
    write_report(
        output,
        Value(ValueObject{{"states", states},
                          {"solvable", reach.solvable},
                          {"worst", reach.worst},
                          {"no_predecessor", in_json(layout, reach.no_predecessor)},
                          {"no_moves", in_json(layout, reach.no_moves)},
                          {"not_reached_from_all", in_json(layout, reach.not_reached_from_all)}}));
    return Status::done;
  }
  write_report(output, fmt::format("Free play connects {} with the target.\n\nWhich can reach the "
                                   "target? {} of them, in at most {}.\n",
                                   counted(states, "state", "states"), reach.solvable,
                                   counted(reach.worst, "press", "presses")) +
                           in_words("Which have no move?", layout, reach.no_moves) +
                           in_words("Which can be reached from no other state?", layout,
                                    reach.no_predecessor) +
                           in_words("Which cannot be reached from every state that has a move?",
                                    layout, reach.not_reached_from_all));
  return Status::done;
}

Status run_reach(const Arguments& arguments) {
  if (arguments.has("check") && !arguments.has("orbits"))
    throw InputError("--check needs --orbits");
  if (arguments.has("orbits") || asks_for_format(arguments, {Format::csv, Format::bfile})) {
    if (arguments.has("limit"))
      throw InputError("--limit is for the report on one puzzle, in text or json");
    return sweep(arguments);
  }
  return sweep_unless_single(arguments, arguments.operand(), [&](const Game& game, auto& run) {
    return report(game, arguments, run);
  });
}

}  // namespace

Command reach_command() {
  return {
      "reach",
      "SIZES",
      "which boards lead to which, if only some buttons may be pressed",
      "Among the states that free play connects with the target, finds those that reach it, those "
      "that\n"
      "have no move, those that no other state leads to, and those that some state cannot "
      "reach.\nSeveral sizes or graphs give a table of those counts.",
      {play_options({}),
       {"Orbits",
        {{"orbits", "",
          "count the sets of states that all reach each other, and the lights that play must leave "
          "from the worst state"},
         {"list", "", "give each orbit a row, with the fewest lights that play can leave from it"},
         {"start", "BOARD", "give only the orbit of this board"},
         {"check", "", "confirm the orbits by a second search, and fail if it differs"}}},
       puzzle_options(),
       output_options(
           "text, json, csv, bfile or graph6; default: text for one puzzle, and csv for a table",
           {{"limit", "N", "list at most N states of each kind; default: 10"}, echo_option()}),
       row_options(),
       long_run_options(),
       resource_options()},
      {"lightsout reach --preset brain-teaser", "lightsout reach 4 --only lit --format json",
       "nauty-gentreeg 8 | lightsout reach --graph - --rule neighbours --only lit --orbits"},
      run_reach};
}

}  // namespace lightsout::cli
