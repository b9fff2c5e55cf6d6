#include <fmt/core.h>

#include <lightsout/io/board_text.hpp>
#include <lightsout/solve/quiet_patterns.hpp>

#include "experiments/cli/puzzle_options.hpp"
#include "experiments/cli/resources.hpp"
#include "experiments/commands/commands.hpp"
#include "experiments/output/output.hpp"
#include "experiments/output/status.hpp"
#include "experiments/output/table.hpp"

namespace lightsout::cli {
namespace {

BitMatrix find_basis(const Puzzle& puzzle, const Arguments& arguments, const Resources& resources) {
  Progress progress(resources.quiet);
  const Context context = resources.timed(progress.watching(resources.context()));
  const Method method = method_option(arguments);
  try {
    BitMatrix basis = quiet_patterns(puzzle, method, context);
    if (arguments.has("check")) {
      const bool dense = plan_nullity(puzzle, method).method == Method::dense;
      if (basis != quiet_patterns(puzzle, dense ? Method::chase : Method::dense, context)) {
        throw CheckError("--check: two methods give different quiet patterns");
      }
    }
    return basis;
  } catch (const Cancelled&) {
    throw LimitError(resources.out_of_time(describe(puzzle)));
  }
}

ExitCode run(const Arguments& arguments) {
  const Resources resources(arguments);
  const Puzzle puzzle = PuzzleFamily(arguments).single(arguments.operand(), resources.context());
  const Format format = choose_format(arguments, {Format::text, Format::csv, Format::json});
  Output output(arguments);
  const BitMatrix basis = find_basis(puzzle, arguments, resources);

  const Layout layout = Layout::of_buttons(puzzle);
  const Table table(format, {"pattern", "presses", "buttons"});
  output.set_header(format == Format::text ? fmt::format("# nullity {}\n", basis.rows())
                                           : table.header());
  for (std::size_t i = 0; i < basis.rows(); ++i) {
    const Board board = layout.to_board(basis.row_vector(i));
    std::string text;
    if (format == Format::text) {
      text = fmt::format("\n# quiet pattern {}: {} presses\n{}\n", i + 1, board.count(),
                         to_text(layout, board, "\n"));
    } else if (format == Format::json) {
      text = fmt::format("{{\"pattern\": {}, \"presses\": {}, \"buttons\": [\"{}\"]}}\n", i + 1,
                         board.count(), to_text(layout, board, "\", \""));
    } else {
      table.row(text).number(i + 1).number(board.count()).text(to_text(layout, board));
    }
    output.write(text);
  }
  output.finish();
  return ExitCode::done;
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
            {{"method", "NAME", "auto (default), dense or chase"},
             {"check", "", "compute by a second method too, and fail if they differ"}}},
           {"Output",
            {{"output,o", "FILE", "default: standard output"},
             {"format", "NAME", "text, csv or json; default: by the extension, else text"}}},
           resource_options()},
          {"lightsout kernel 5", "lightsout kernel 6 --topology torus --format json"},
          run};
}

}  // namespace lightsout::cli
