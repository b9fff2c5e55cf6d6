#include "experiments/commands/commands.hpp"
#include "experiments/render/boards.hpp"

namespace lightsout::cli {
namespace {

Status run_explain(const Arguments& arguments) {
  const RunOptions run = run_options(arguments);
  const Source source = source_of(arguments);
  const Format format = choose_format(arguments, {Format::text, Format::json});
  Output output(run);
  if (format == Format::text && source.rule().kind() == Rule::Kind::row_col && !source.is_fixed() &&
      arguments.operand() && source.spec().only.value_or(Restriction::any) == Restriction::any) {
    write_report(
        output, explain_row_col(source.puzzle_at(parse_shape(*arguments.operand())).grid()->shape));
    return Status::done;
  }
  const Game game = source.single(run.context);
  const Explanation explanation = explain(game, run.context.within(run.time_limit));
  format == Format::text ? write_report(output, explain_in_words(game, explanation))
                         : write_report(output, explain_in_json(game, explanation));
  return Status::done;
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
           output_options("text (default) or json"),
           resource_options()},
          {"lightsout explain 5", "lightsout explain --preset merlin",
           "lightsout explain 6 --rule row-col"},
          run_explain};
}

}  // namespace lightsout::cli
