#include "experiments/commands/commands.hpp"
#include "experiments/render/boards.hpp"

namespace lightsout::cli {
namespace {

Status run_unreachable(const Arguments& arguments) {
  arguments.forbid_with("list", {"resume", "shard", "where", "tally", "column", "offset"});
  if (arguments.has("net") && !arguments.has("list")) throw InputError("--net needs --list");
  if (arguments.has("limit") && !arguments.has("list")) throw InputError("--limit needs --list");
  refuse_waiting_board(arguments);
  if (!arguments.has("list")) return sweep(arguments);
  if (Launch::of_this_process().rank > 0) return Status::done;
  const RunOptions run = run_options(arguments);
  const Source source = source_of(arguments);
  const Game game = source.single(run.context);
  BoardList list(arguments, run, game.lights.layout(), {"state", "start"});
  list.fill([&] {
    for_each_unreachable(
        game, source.start_of(game, run.context), arguments.integer("limit").value_or(UINT64_MAX),
        [&](const Board& state) { list.add("state", {}, state); }, question_options(arguments),
        run.context.within(run.time_limit));
  });
  return Status::done;
}

}  // namespace

Command unreachable_command() {
  return {"unreachable",
          "SIZES",
          "how many states cannot be reached",
          "Counts the states that cannot be reached: in full up to 1,000 digits, and past that as "
          "2^a-2^b.\n"
          "For one size of up to 2,500 cells, text and json also give the parity checks, a state "
          "of\n"
          "each class, and the lights that can be toggled alone.",
          {play_options({{"start", "BOARD", "where play starts; default: the target's opposite"},
                         {"method", "NAME", "for the nullity; default: auto"},
                         {"check", "", "compute by a second method too, and fail if they differ"}}),
           puzzle_options(),
           output_options("csv (default), json, bfile, graph6 or text; with --list, text "
                          "(default), csv, json, png or pbm",
                          {{"list", "", "list the states of one size that cannot be reached"},
                           {"limit", "N", "list at most N"},
                           echo_option(),
                           net_option()}),
           row_options(), long_run_options(), resource_options()},
          {"lightsout unreachable 1..20", "lightsout unreachable 5 --format text",
           "lightsout unreachable 3 --only lit --list"},
          run_unreachable,
          true};
}

}  // namespace lightsout::cli
