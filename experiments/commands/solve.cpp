#include "experiments/commands/commands.hpp"
#include "experiments/render/solutions.hpp"

namespace lightsout::cli {
namespace {

SolveOptions solve_options(const Arguments& arguments) {
  arguments.forbid_with("top-row", {"all", "steps"});
  arguments.forbid_with("closest", {"all", "steps", "top-row"});
  arguments.forbid_with("steps", {"all"});
  if (arguments.has("limit") && !arguments.has("all")) throw InputError("--limit needs --all");
  const auto [method, check] = question_options(arguments);
  return {.method = method,
          .check = check,
          .minimal = arguments.has("minimal") || arguments.has("search"),
          .search = {.search = arguments.parse("search", search_named).value_or(Search::automatic),
                     .use_symmetry = !arguments.has("no-symmetry")},
          .all = arguments.has("all"),
          .limit = arguments.integer("limit", 1, 1'000'000'000),
          .steps = arguments.has("steps"),
          .closest = arguments.has("closest")};
}

Status run(const Arguments& arguments) {
  const SolveOptions options = solve_options(arguments);
  const RunOptions run = run_options(arguments);
  LevelReader levels = open_levels(arguments, run.context);
  Output output(run);
  SolutionPrinter printer(arguments, output);
  const Game* game =
      arguments.has("top-row") && !arguments.operand() ? levels.fixed_game() : nullptr;
  const bool all_change = game != nullptr && (!arguments.has("start") ||
                                              (arguments.get("start") == "on" && !game->target));
  const std::optional<BitVector> top_row =
      all_change ? top_row_without_board(*game, options, single_context(run)) : std::nullopt;
  if (!top_row) return solve_levels(levels, options, printer, output, run);
  TextBuffer line;
  printer.add_top_row(line, 1, *top_row);
  write_report(output, std::move(line.text));
  return Status::done;
}

}  // namespace

Command solve_command() {
  OptionGroup how{
      "Solving",
      {{"minimal", "", "search until the fewest presses are proven"},
       {"closest", "", "give an unsolvable board the presses that leave the fewest lights wrong"},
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
          {level_options(), puzzle_options(), how, board_output_options(), resource_options()},
          {"lightsout solve --start 00000/00000/10101/00000/00000",
           "lightsout generate 5 --count 10 -o levels.txt",
           "lightsout solve levels.txt --minimal -o answers.csv",
           "lightsout solve --size 200 -o all-on.png",
           "lightsout solve --preset cube --start lit:2,4,5,6,8"},
          run};
}

}  // namespace lightsout::cli
