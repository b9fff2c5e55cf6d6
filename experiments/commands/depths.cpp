#include <fmt/core.h>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/nullity/nullity.hpp>
#include <lightsout/reach/state_space.hpp>
#include <lightsout/solve/verify.hpp>

#include "experiments/cli/puzzle_options.hpp"
#include "experiments/cli/resources.hpp"
#include "experiments/commands/commands.hpp"
#include "experiments/output/big_counts.hpp"
#include "experiments/output/boards.hpp"
#include "experiments/output/status.hpp"

namespace lightsout::cli {
namespace {

// Each set of buttons is then the one shortest solution of its own state.
bool needs_no_search(const Game& game, const Context& context) {
  return game.only == Restriction::any && nullity(game.puzzle, Method::automatic, context) == 0;
}

void write_worst(const Game& game, const Arguments& arguments, const Context& context) {
  BoardList list(arguments, game.lights.layout(), {"board", "presses", "start"});
  if (needs_no_search(game, context)) {
    detail::require_memory(context,
                           static_cast<double>(game.puzzle.lights() + game.puzzle.buttons()) / 8,
                           "the worst board of " + describe(game.puzzle));
    list.add("board", game.puzzle.buttons(),
             game.with_target(effect_of(game.puzzle, game.buttons.layout().all_on())));
  } else {
    const StateSpace space(game.puzzle, game.target_board(), game.only, context);
    const std::size_t presses = space.depths(context).size() - 1;
    const StateList worst = space.at_depth(presses, limit_option(arguments, 10), context);
    list.add_heading(fmt::format("{} of the {} at the greatest distance", worst.states.size(),
                                 counted(worst.count, "board", "boards")));
    for (const Board& board : worst.states) list.add("board", presses, board);
  }
  list.finish();
}

void write_table(const Game& game, const Arguments& arguments, const Context& context) {
  const Table table(
      choose_format(arguments, {Format::csv, Format::json, Format::bfile, Format::text}),
      {"presses", "states"});
  Output output(arguments);
  output.set_header(table.header());
  const auto write = [&](std::uint64_t presses, const std::string& states) {
    std::string line;
    table.row(line).number(presses).count(states);
    output.write(line);
    if (context.progress && !context.progress(0)) throw Cancelled();
  };
  if (needs_no_search(game, context)) {
    for_each_binomial(game.puzzle.buttons(), write);
  } else {
    const auto counts =
        StateSpace(game.puzzle, game.target_board(), game.only, context).depths(context);
    for (std::size_t presses = 0; presses < counts.size(); ++presses)
      write(presses, std::to_string(counts[presses]));
  }
  output.finish();
}

ExitCode run(const Arguments& arguments) {
  const Resources resources(arguments);
  const Game game =
      PuzzleFamily(arguments).single_to_play(arguments.operand(), resources.context());
  if (arguments.has("limit") && !arguments.has("worst")) throw InputError("--limit needs --worst");
  Progress progress(resources.quiet);
  const Context context = resources.timed(progress.watching(resources.context()));
  (arguments.has("worst") ? write_worst : write_table)(game, arguments, context);
  return ExitCode::done;
}

}  // namespace

Command depths_command() {
  return {"depths",
          "SIZE",
          "the number of states at each distance from the target",
          "Counts the states by the fewest presses that take them to the target.",
          {play_options({}),
           puzzle_options(),
           {"Output",
            {kOutputOption,
             {"format", "NAME",
              "csv (default), json, bfile or text; with --worst, text (default), csv, json, png or "
              "pbm"},
             {"worst", "", "write boards at the greatest distance instead"},
             {"limit", "N", "at most N of them; default: 10"}}},
           resource_options()},
          {"lightsout depths 5", "lightsout depths 5 --only lit --worst"},
          run};
}

}  // namespace lightsout::cli
