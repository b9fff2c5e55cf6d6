#include <fmt/core.h>

#include <lightsout/io/board_text.hpp>
#include <lightsout/reach/detail/cost.hpp>
#include <lightsout/reach/state_space.hpp>

#include "experiments/cli/announce.hpp"
#include "experiments/cli/puzzle_options.hpp"
#include "experiments/cli/resources.hpp"
#include "experiments/commands/commands.hpp"
#include "experiments/output/boards.hpp"
#include "experiments/output/sets.hpp"
#include "experiments/output/status.hpp"

namespace lightsout::cli {
namespace {

std::string in_json(const Layout& layout, const StateList& list) {
  std::string states;
  for (const Board& state : list.states)
    states += (states.empty() ? "" : ", ") + json_string(to_text(layout, state));
  return fmt::format(R"({{"count": {}, "states": [{}]}})", list.count, states);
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

ExitCode run(const Arguments& arguments) {
  const Resources resources(arguments);
  const Game game =
      PuzzleFamily(arguments).single_to_play(arguments.operand(), resources.context());
  const Format format = choose_format(arguments, {Format::text, Format::json});
  Output output(arguments);
  Progress progress(resources.quiet);
  const Context context = resources.timed(progress.watching(resources.context()));
  const StateSpace space(game.puzzle, game.target_board(), game.only, context);
  announce("searching", game.puzzle, detail::plan_search(space.size(), 6, game.only, false),
           resources);
  const Reach reach = space.reach(limit_option(arguments, 10), context);
  const Layout& layout = game.lights.layout();
  if (format == Format::json) {
    output.write(fmt::format(
        R"({{"states": {}, "solvable": {}, "worst": {}, "no_predecessor": {}, "no_moves": {}, "not_reached_from_all": {}}})"
        "\n",
        space.size(), reach.solvable, reach.worst, in_json(layout, reach.no_predecessor),
        in_json(layout, reach.no_moves), in_json(layout, reach.not_reached_from_all)));
  } else {
    output.write(
        fmt::format("Free play connects {} with the target.\n\nWhich can reach the target? {} of "
                    "them, in at most {}.\n",
                    counted(space.size(), "state", "states"), reach.solvable,
                    counted(reach.worst, "press", "presses")) +
        in_words("Which have no move?", layout, reach.no_moves) +
        in_words("Which can be reached from no other state?", layout, reach.no_predecessor) +
        in_words("Which cannot be reached from every state that has a move?", layout,
                 reach.not_reached_from_all));
  }
  output.finish();
  return ExitCode::done;
}

}  // namespace

Command reach_command() {
  return {
      "reach",
      "SIZE",
      "who reaches whom under a press restriction",
      "Among the states that free play connects with the target, finds those that reach it, those "
      "that\n"
      "have no move, those that no other state leads to, and those that some state cannot reach.",
      {play_options({}),
       puzzle_options(),
       {"Output",
        {kOutputOption,
         {"format", "NAME", "text (default) or json"},
         {"limit", "N", "list at most N states of each kind; default: 10"}}},
       resource_options()},
      {"lightsout reach --preset brain-teaser", "lightsout reach 4 --only lit --format json"},
      run};
}

}  // namespace lightsout::cli
