#include <fmt/core.h>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/methods/method.hpp>
#include <lightsout/solve/quiet_patterns.hpp>
#include <lightsout/solve/verify.hpp>

#include "experiments/cli/announce.hpp"
#include "experiments/cli/check.hpp"
#include "experiments/cli/puzzle_options.hpp"
#include "experiments/cli/resources.hpp"
#include "experiments/commands/commands.hpp"
#include "experiments/output/boards.hpp"
#include "experiments/output/status.hpp"

namespace lightsout::cli {
namespace {

BitMatrix find_basis(const Puzzle& puzzle, const Arguments& arguments, const Resources& resources) {
  Progress progress(resources.quiet);
  const Context context = resources.timed(progress.watching(resources.context()));
  const Method method = method_option(arguments);
  const bool check = arguments.has("check");
  const Method second = second_solving_method(puzzle, method);
  Plan plan = plan_solving(puzzle, method);
  if (check) plan.seconds += plan_solving(puzzle, second).seconds;
  announce("finding the quiet patterns of", puzzle, plan, resources);
  try {
    BitMatrix basis = quiet_patterns(puzzle, method, context);
    if (!check) return basis;
    const Layout layout = Layout::of_buttons(puzzle);
    for (std::size_t i = 0; i < basis.rows(); ++i) {
      detail::report_progress(context, 1);
      require_check(effect_of(puzzle, layout.to_board(basis.row_vector(i))).count() == 0, puzzle,
                    "a pattern is not quiet");
    }
    require_check(basis == quiet_patterns(puzzle, second, context), puzzle,
                  "two methods give different quiet patterns");
    return basis;
  } catch (const Cancelled&) {
    throw LimitError(resources.out_of_time(describe(puzzle)));
  }
}

ExitCode run(const Arguments& arguments) {
  const Resources resources(arguments);
  const Game game = PuzzleFamily(arguments).single(arguments.operand(), resources.context());
  const Layout& layout = game.buttons.layout();
  BoardList list(arguments, layout, {"pattern", "presses", "buttons"});
  const BitMatrix basis = find_basis(game.puzzle, arguments, resources);
  list.add_heading(fmt::format("nullity {}", basis.rows()));
  for (std::size_t i = 0; i < basis.rows(); ++i) {
    const Board board = layout.to_board(basis.row_vector(i));
    list.add("quiet pattern", board.count(), board);
  }
  list.finish();
  return ExitCode::done;
}

}  // namespace

Command kernel_command() {
  return {
      "kernel",
      "SIZE",
      "a basis of the quiet patterns",
      "Prints a basis of the quiet patterns: the sets of buttons that change no light.\n"
      "The basis is in reduced echelon form, so it is the same by every method.",
      {puzzle_options(),
       {"Method",
        {{"method", "NAME", "auto (default), dense, chase, gcd (plus grid) or formula (row-col)"},
         {"check", "",
          "replay each pattern, compute by a second method too, and fail if they differ"}}},
       board_output_options(),
       resource_options()},
      {"lightsout kernel 5", "lightsout kernel 19 -o patterns.png"},
      run};
}

}  // namespace lightsout::cli
