#include <optional>
#include <utility>
#include <vector>

#include <lightsout/io/explanation_text.hpp>
#include <lightsout/requests/detail/job.hpp>

namespace lightsout::requests {
namespace {

Job explain_job(const Request& request) {
  Job job{};
  job.needs_game = request.has("graph") || request.has("matrix");
  job.is_report = true;
  job.answer = [&](Item& item, const Context& context, Reply& reply) {
    // That method needs no board, so it is for any size.
    const Grid* grid = item.puzzle.grid();
    if (request.draws && grid != nullptr && grid->rule.kind() == Rule::Kind::row_col &&
        !grid->mask && !grid->long_side && request.modulus() == 2 && !request.is_restricted())
      return reply.text(explain_row_col(grid->shape));
    const Game game =
        item.game ? std::move(*item.game) : request.source.game_of(item.puzzle, {}, context);
    const Explanation explanation = explain(game, context);
    request.draws ? reply.text(explain_in_words(game, explanation))
                  : reply.record(explain_in_json(game, explanation));
  };
  return job;
}

}  // namespace

Description describe_explain() {
  static const std::vector<Format> formats = {Format::text, Format::json};
  return {.name = "explain",
          .operand = "SIZES",
          .summary = "how to solve a puzzle by hand",
          .details =
              "Explains how to solve each puzzle by hand: light chasing with its table, the checks "
              "that tell a\n"
              "solvable board, the patterns that shorten a solution, and a method that presses "
              "nothing twice.",
          .groups = {{"Play",
                      {{"only", only_option().type,
                        "any explains brain-teaser as if every button could be pressed"}}},
                     puzzle_options(),
                     output_options(formats, "text"),
                     resource_options()},
          .examples = {"lightsout explain 5", "lightsout explain --preset merlin",
                       "lightsout explain 6 --rule row-col"},
          .job = explain_job,
          .view = [](const Settings& /*settings*/) {
            return std::optional(View{formats, false});
          }};
}

}  // namespace lightsout::requests
