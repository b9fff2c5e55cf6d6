#include <fmt/core.h>

#include "experiments/commands/commands.hpp"
#include "experiments/render/boards.hpp"

namespace lightsout::cli {
namespace {

Status write_basis(const Game& game, const Arguments& arguments, const RunOptions& run) {
  const auto find_basis = [&] {
    return quiet_patterns(game.puzzle, question_options(arguments), single_context(run));
  };
  const Layout& layout = game.buttons.layout();
  using enum Format;
  if (choose_format(arguments, {text, csv, json, mtx, png, pbm}) == mtx) {
    require_style({arguments.has("net")}, layout, mtx);
    Output output(run);
    write_matrix_market(find_basis(), "a quiet pattern in each row, and a column for each button",
                        [&](std::string_view bytes) { output.write(bytes); });
    output.finish();
    return Status::done;
  }
  BoardList list(arguments, run, layout, {"pattern", "presses", "buttons"});
  const BitMatrix basis = find_basis();
  list.fill([&] {
    list.add_heading(fmt::format("nullity {}", basis.rows()));
    for (std::size_t i = 0; i < basis.rows(); ++i) {
      const Board board = layout.to_board(basis.row_vector(i));
      list.add("quiet pattern", board.count(), board);
    }
  });
  return Status::done;
}

Status run_kernel(const Arguments& arguments) {
  if (!arguments.has("graph") && !asks_for_rows(arguments)) {
    const RunOptions run = run_options(arguments);
    return write_basis(source_of(arguments).single(run.context), arguments, run);
  }
  return sweep_unless_single(arguments, arguments.operand(), [&](const Game& game, auto& run) {
    return write_basis(game, arguments, run);
  });
}

}  // namespace

Command kernel_command() {
  return {"kernel",
          "SIZE",
          "the sets of presses that change nothing, as a basis",
          "Prints a basis of the quiet patterns: the sets of buttons that change no light.\n"
          "The basis is in reduced echelon form, so it is the same by every method.\n"
          "Several graphs give a table, with a row for each pattern.",
          {puzzle_options(),
           {"Method",
            {method_option(true),
             {"check", "",
              "replay each pattern, compute by a second method too, and fail if they differ"}}},
           board_output_options("mtx, ", {echo_option()}),
           row_options(),
           long_run_options(),
           resource_options()},
          {"lightsout kernel 5", "lightsout kernel 19 -o patterns.png"},
          run_kernel};
}

}  // namespace lightsout::cli
