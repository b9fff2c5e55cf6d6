#include "experiments/commands/commands.hpp"
#include "experiments/render/boards.hpp"

namespace lightsout::cli {
namespace {

Status run(const Arguments& arguments) {
  const RunOptions run = run_options(arguments);
  const GenerateOptions options{arguments.integer("seed").value_or(1),
                                arguments.integer("min-presses"),
                                arguments.integer("count", 1).value_or(1)};
  const Game game = source_of(arguments).single(run.context);
  std::vector<std::string_view> columns = {"board", "start"};
  if (options.presses) columns.insert(columns.begin() + 1, "presses");
  BoardList list(arguments, run, game.lights.layout(), columns);
  // A PNG's boards are all held, each with some bookkeeping, until the sheet is drawn.
  const double held =
      list.printer().format() == Format::png ? static_cast<double>(options.count - 1) : 0;
  game.require_room(2 + held, run.context,
                    256 * held + list.printer().bytes_for(game.lights.layout()));
  try {
    // The preparation counts against the first board's time limit.
    Context context = run.context.within(run.time_limit);
    const Generator generator(game, options, context);
    list.fill([&] {
      for (; list.count() < options.count; context = run.context.within(run.time_limit)) {
        if (run.on_progress)
          run.on_progress({static_cast<double>(list.count()) / static_cast<double>(options.count)});
        list.add("board", options.presses, generator.draw(list.count(), context));
      }
    });
  } catch (const TimedOut& late) {
    throw TimedOut(late.seconds(), "board " + std::to_string(list.count() + 1));
  }
  return Status::done;
}

}  // namespace

Command generate_command() {
  return {
      "generate",
      "SIZE",
      "random solvable boards",
      "Writes random boards that can be solved. A seed always gives the same boards.",
      {{"Which boards",
        {{"count", "N", "default: 1"},
         {"seed", "N", "default: 1"},
         {"min-presses", "K", "boards whose shortest solution has exactly K presses"},
         {"only", "WHICH", "buttons that may be pressed: any (default), lit, unlit or alternate"},
         {"target", "BOARD", "what they are solved to; default: off, or the preset's"}}},
       puzzle_options(),
       board_output_options(),
       resource_options()},
      {"lightsout generate 5 --count 10 --min-presses 12",
       "lightsout generate --preset cube --seed 7"},
      run};
}

}  // namespace lightsout::cli
