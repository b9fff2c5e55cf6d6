#include <fmt/core.h>

#include "experiments/commands/commands.hpp"
#include "experiments/render/boards.hpp"

namespace lightsout::cli {
namespace {

void write_worst(const Game& game, const Arguments& arguments, const RunOptions& run) {
  BoardList list(arguments, run, game.lights.layout(), {"board", "presses", "start"});
  const Farthest worst = farthest_states(game, arguments.integer("limit").value_or(10),
                                         question_options(arguments), single_context(run));
  list.fill([&] {
    if (worst.searched) {
      list.add_heading(fmt::format("{} of the {} at the greatest distance",
                                   worst.states.states.size(),
                                   counted(worst.states.count, "board", "boards")));
    }
    for (const Board& board : worst.states.states) list.add("board", worst.presses, board);
  });
}

void write_table(const Game& game, const Arguments& arguments, const RunOptions& run) {
  const TableWriter table(
      choose_format(arguments, {Format::csv, Format::json, Format::bfile, Format::text}),
      {"presses", "states"});
  Output output(run);
  output.begin_list(table.format());
  output.set_header(table.header());
  const auto write = [&](std::uint64_t presses, const Count& states) {
    TextBuffer line;
    table.append(line, {presses, states});
    output.write(line.text);
  };
  output.fill(
      [&] { for_each_depth(game, write, question_options(arguments), single_context(run)); });
}

Status run_depths(const Arguments& arguments) {
  if (arguments.has("limit") && !arguments.has("worst")) throw InputError("--limit needs --worst");
  if (arguments.has("net") && !arguments.has("worst")) throw InputError("--net needs --worst");
  if (!arguments.has("worst")) {
    return sweep_unless_single(arguments, arguments.operand(), [&](const Game& game, auto& run) {
      return write_table(game, arguments, run), Status::done;
    });
  }
  if (asks_for_rows(arguments))
    throw InputError("--worst takes one puzzle; for a table, use lightsout worst --board");
  const RunOptions run = run_options(arguments);
  write_worst(source_of(arguments).single(run.context), arguments, run);
  return Status::done;
}

}  // namespace

Command depths_command() {
  return {
      "depths",
      "SIZES",
      "the number of states at each distance from the target",
      "Counts the states by the fewest presses that take them to the target. With several sizes "
      "or\ngraphs, each row starts by naming its own.",
      {play_options({{"check", "", "count by a plain method too, and fail if they differ"}}),
       puzzle_options(),
       output_options(
           "csv (default), json, bfile or text; with --worst, text (default), csv, json, png or "
           "pbm",
           {{"worst", "", "write boards at the greatest distance instead"},
            {"limit", "N", "at most N of them; default: 10"},
            echo_option(),
            net_option()}),
       row_options(), long_run_options(), resource_options()},
      {"lightsout depths 5", "lightsout depths 5 --only lit --worst",
       "nauty-gentreeg 6 | lightsout depths --graph - --only lit"},
      run_depths};
}

}  // namespace lightsout::cli
