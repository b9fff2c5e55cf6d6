#include <algorithm>
#include <array>

#include "experiments/commands/commands.hpp"
#include "experiments/render/solutions.hpp"

namespace lightsout::cli {
namespace {

SolveOptions solve_options(const Arguments& arguments) {
  arguments.forbid_with("top-row", {"all", "steps"});
  arguments.forbid_with("closest", {"all", "steps", "top-row"});
  arguments.forbid_with("steps", {"all"});
  arguments.forbid_with("numbered", {"all", "only"});
  arguments.forbid_with("hint", {"all", "steps", "top-row", "closest", "net"});
  if (arguments.has("limit") && !arguments.has("all")) throw InputError("--limit needs --all");
  const auto [method, check] = question_options(arguments);
  arguments.forbid_with("quick", {"minimal", "search", "hint", "all", "steps"});
  SolveOptions options{
      .method = method,
      .check = check,
      .minimal = arguments.has("minimal") || arguments.has("search") || arguments.has("hint"),
      .search = {.search = arguments.parse("search", search_named).value_or(Search::automatic),
                 .use_symmetry = !arguments.has("no-symmetry")},
      .all = arguments.has("all"),
      .limit = arguments.integer("limit", 1, 1'000'000'000),
      .steps = arguments.has("steps"),
      .closest = arguments.has("closest")};
  if (arguments.has("quick")) options.search.most_seconds = 0;
  return options;
}

Status solve_all(LevelReader levels, const SolveOptions& options, const Arguments& arguments,
                 const RunOptions& run) {
  Output output(run);
  SolutionPrinter printer(arguments, output);
  const Game* game = arguments.has("top-row") && !arguments.operand() && !arguments.has("echo")
                         ? levels.fixed_game()
                         : nullptr;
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

Status run_solve(const Arguments& arguments) {
  const SolveOptions options = solve_options(arguments);
  const bool needs_one_puzzle =
      arguments.operand() ||
      std::ranges::any_of(
          std::array{"all", "steps", "top-row", "search", "no-symmetry", "key", "quick"},
          [&](const char* option) { return arguments.has(option); });
  const auto sizes = arguments.get("size");
  const bool may_be_many =
      arguments.has("graph") ||
      (sizes && (sizes->find("..") != std::string::npos || sizes->find(',') != std::string::npos));
  if (!needs_one_puzzle && (may_be_many || asks_for_rows(arguments))) {
    refuse_waiting_board(arguments);
    return sweep_unless_single(arguments, sizes, [&](const Game& game, auto& run) {
      return solve_all(open_level(arguments, game, run.context), options, arguments, run);
    });
  }
  for (const std::string option : {"where", "tally", "column", "offset", "shard", "resume"}) {
    if (arguments.has(option))
      throw InputError("--" + option + " is for a table with one answer for each graph or size");
  }
  const RunOptions run = run_options(arguments);
  return solve_all(open_levels(arguments, run.context), options, arguments, run);
}

}  // namespace

Command solve_command() {
  OptionGroup how{
      "Solving",
      {{"minimal", "", "search until the fewest presses are proven"},
       {"quick", "", "spend no time on looking for a short solution; for large batches"},
       {"closest", "", "give an unsolvable board the presses that leave the fewest lights wrong"},
       {"all", "", "list every shortest solution"},
       {"limit", "N", "list at most N of them; default: a million"},
       {"top-row", "", "write only the top row of presses; the rest follows by chasing"},
       {"hint", "", "write only one press of a shortest solution"},
       {"steps", "", "show the two passes of solving by hand"}}};
  for (const Option& option : search_options()) how.options.push_back(option);
  return {
      "solve",
      "[FILE]",
      "solves each board, or proves that it cannot be solved",
      "Solves each board in FILE (- is standard input), or the one that the options give.\n"
      "An unsolvable board gets a witness, which is a set of lights that proves it. Each press "
      "changes\n"
      "an even number of them, but an odd number must change.\n"
      "On a small puzzle the solution is a shortest one; --minimal asks for that on any.\n"
      "Several graphs or sizes give a table, with a row for each.",
      {level_options(), puzzle_options(), how,
       board_output_options("", {{"echo", "",
                                  "add each level's name, start and own target; in a table of "
                                  "graphs, the column graph6"},
                                 {"numbered", "", "in a png, write each answer's number over it"}}),
       row_options(), long_run_options(), resource_options()},
      {"lightsout solve --start 00000/00000/10101/00000/00000",
       "lightsout generate 5 --count 10 -o levels.txt",
       "lightsout solve levels.txt --minimal -o answers.csv",
       "lightsout solve levels.txt --hint --echo --format csv",
       "lightsout solve --size 200 -o all-on.png",
       "lightsout solve --preset cube --start lit:2,4,5,6,8"},
      run_solve};
}

}  // namespace lightsout::cli
