#include <lightsout/base/detail/resources.hpp>
#include <lightsout/gf2/product.hpp>
#include <lightsout/nullity/nullity.hpp>
#include <lightsout/solve/quiet_patterns.hpp>

#include "experiments/cli/puzzle_options.hpp"
#include "experiments/cli/resources.hpp"
#include "experiments/commands/commands.hpp"
#include "experiments/explain/explanation.hpp"
#include "experiments/output/format.hpp"
#include "experiments/output/output.hpp"

namespace lightsout::cli {
namespace {

Explanation work_out(const Game& game, const Context& context) {
  const Puzzle& puzzle = game.puzzle;
  const bool chased = game.only == Restriction::any && can_chase_by_hand(puzzle);
  const std::size_t cells = std::max(puzzle.lights(), puzzle.buttons());
  if (cells > (chased ? 40'000 : 400)) {
    throw LimitError(
        "a hand method is given up to 40,000 cells by chasing, and otherwise up to 400");
  }
  // The table has a line of two rows for each column, and its text is copied as it grows.
  const auto cols = static_cast<double>(chased ? puzzle.grid()->shape.cols : 0);
  detail::require_memory(context, 10 * cols * cols,
                         "writing the chase table of " + describe(puzzle));
  Explanation explanation{nullity(puzzle, Method::automatic, context)};
  if (game.only != Restriction::any) explanation.detours = find_detours(puzzle, game.only, context);
  if (chased) explanation.table = chase_table(puzzle, context);
  if (cells > 2'500) return explanation;
  explanation.rules =
      parity_rules(puzzle, chased ? puzzle.grid()->shape.cols : puzzle.buttons(), context);
  BitMatrix& patterns = explanation.quiet_patterns =
      quiet_patterns(puzzle, Method::automatic, context);
  if (patterns.rows() == 2)
    patterns = multiply(BitMatrix::from_strings({"10", "01", "11"}), patterns);
  return explanation;
}

ExitCode run(const Arguments& arguments) {
  const Resources resources(arguments);
  const PuzzleFamily family(arguments);
  // The detours are known to suffice for that one toy.
  const Restriction only = restriction_option(arguments).value_or(Restriction::any);
  if (only != Restriction::any &&
      (only != Restriction::lit || arguments.get("preset") != "brain-teaser")) {
    throw InputError(
        "--only: under a restriction, a hand method is known only for brain-teaser as it is sold");
  }
  const Format format = choose_format(arguments, {Format::text, Format::json});
  Output output(arguments);
  if (format == Format::text && family.rule().kind() == Rule::Kind::row_col && !family.is_fixed() &&
      arguments.operand()) {
    output.write(explain_row_col(family.at(parse_shape(*arguments.operand())).grid()->shape));
  } else {
    const Game game = family.single_to_play(arguments.operand(), resources.context());
    const Explanation explanation = work_out(game, resources.timed(resources.context()));
    output.write(format == Format::text ? explain_in_words(game, explanation)
                                        : explain_in_json(game, explanation));
  }
  output.finish();
  return ExitCode::done;
}

}  // namespace

Command explain_command() {
  return {"explain",
          "SIZE",
          "how to solve a puzzle by hand",
          "Explains how to solve a puzzle by hand: light chasing with its table, the checks that "
          "tell a\n"
          "solvable board, the patterns that shorten a solution, and a method that presses nothing "
          "twice.",
          {{"Play",
            {{"only", "WHICH", "any: explain brain-teaser as if every button could be pressed"}}},
           puzzle_options(),
           {"Output", {kOutputOption, {"format", "NAME", "text (default) or json"}}},
           resource_options()},
          {"lightsout explain 5", "lightsout explain --preset merlin",
           "lightsout explain 6 --rule row-col"},
          run};
}

}  // namespace lightsout::cli
