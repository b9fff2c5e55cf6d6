#include <lightsout/methods/method.hpp>

#include "experiments/cli/announce.hpp"
#include "experiments/commands/commands.hpp"
#include "experiments/solve/solve_tasks.hpp"
#include "experiments/sweep/stage.hpp"

namespace lightsout::cli {
namespace {

// Whether --top-row asks only about a large all-on plus grid, which needs no board.
bool needs_no_board(const Arguments& arguments, const Cases& cases) {
  const Game* game = cases.fixed_game();
  if (!arguments.has("top-row") || game == nullptr || cases.has_file()) return false;
  for (const std::string_view option : {"minimal", "search", "check", "only"}) {
    if (arguments.has(option)) return false;
  }
  const bool all_change =
      !arguments.has("start") || (arguments.get("start") == "on" && !game->target);
  return all_change && game->puzzle.buttons() > 10'000 &&
         solving_method(game->puzzle, method_option(arguments)) == Method::gcd;
}

ExitCode write_top_row(const Game& game, const Resources& resources, Report& report,
                       Output& output) {
  announce("solving", game.puzzle, plan_solving(game.puzzle, Method::gcd), resources);
  const auto write = [&](const Context& context, Rows& rows) {
    try {
      report.add_top_row(rows, 1,
                         all_on_top_row(game.lights.layout().shape(), resources.timed(context)));
    } catch (const Cancelled&) {
      throw LimitError(resources.out_of_time(describe(game.puzzle)));
    }
  };
  return run_stages({stage_of({write, 1, true})}, resources, output);
}

ExitCode run(const Arguments& arguments) {
  arguments.forbid_with("top-row", {"all", "steps"});
  arguments.forbid_with("steps", {"all"});
  const Resources resources(arguments);
  Cases cases(arguments, resources.context());
  Output output(arguments);
  Report report(arguments, output);
  if (needs_no_board(arguments, cases))
    return write_top_row(*cases.fixed_game(), resources, report, output);

  SolveTasks tasks(arguments, resources, cases, report);
  try {
    const auto take = [&](Span /*span*/) { return tasks(); };
    return run_stages({{cases.has_file() ? Stage::kStream : 1, 1, take}}, resources, output);
  } catch (const InputError&) {
    report.finish();
    throw;
  }
}

}  // namespace

Command solve_command() {
  OptionGroup how{
      "Solving",
      {{"minimal", "", "search until the fewest presses are proven"},
       {"all", "", "list every shortest solution"},
       {"limit", "N", "list at most N of them; default: a million"},
       {"top-row", "", "write only the top row of presses; the rest follows by chasing"},
       {"steps", "", "show the two passes of solving by hand"}}};
  for (const Option& option : search_options()) how.options.push_back(option);
  return {"solve",
          "[FILE]",
          "solves each board, or proves that it cannot be solved",
          "Solves each board in FILE (- is standard input), or the one that the options give.\n"
          "An unsolvable board gets a witness: lights that every press changes an even number of, "
          "while\n"
          "an odd number of them must change. Without --minimal, the fewest presses are sought "
          "only up\n"
          "to nullity 20 and 10,000 cells.",
          {case_options(), puzzle_options(), how, board_output_options(), resource_options()},
          {"lightsout solve --start 00000/00000/10101/00000/00000",
           "lightsout generate 5 --count 10 -o levels.txt",
           "lightsout solve levels.txt --minimal -o answers.csv",
           "lightsout solve --size 200 -o all-on.png",
           "lightsout solve --preset cube --start lit:2,4,5,6,8"},
          run};
}

}  // namespace lightsout::cli
