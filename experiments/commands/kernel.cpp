#include <fmt/core.h>

#include "experiments/commands/commands.hpp"
#include "experiments/render/boards.hpp"

namespace lightsout::cli {
namespace {

Status run(const Arguments& arguments) {
  const RunOptions run = run_options(arguments);
  const Game game = source_of(arguments).single(run.context);
  const Layout& layout = game.buttons.layout();
  BoardList list(arguments, run, layout, {"pattern", "presses", "buttons"});
  const BitMatrix basis =
      quiet_patterns(game.puzzle, question_options(arguments), single_context(run));
  list.fill([&] {
    list.add_heading(fmt::format("nullity {}", basis.rows()));
    for (std::size_t i = 0; i < basis.rows(); ++i) {
      const Board board = layout.to_board(basis.row_vector(i));
      list.add("quiet pattern", board.count(), board);
    }
  });
  return Status::done;
}

}  // namespace

Command kernel_command() {
  return {"kernel",
          "SIZE",
          "a basis of the quiet patterns",
          "Prints a basis of the quiet patterns: the sets of buttons that change no light.\n"
          "The basis is in reduced echelon form, so it is the same by every method.",
          {puzzle_options(),
           {"Method",
            {method_option(true),
             {"check", "",
              "replay each pattern, compute by a second method too, and fail if they differ"}}},
           board_output_options(),
           resource_options()},
          {"lightsout kernel 5", "lightsout kernel 19 -o patterns.png"},
          run};
}

}  // namespace lightsout::cli
