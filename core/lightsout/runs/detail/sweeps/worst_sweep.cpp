#include <lightsout/io/board_text.hpp>
#include <lightsout/questions/detail/checks.hpp>
#include <lightsout/questions/worst_case.hpp>
#include <lightsout/reach/orbits.hpp>
#include <lightsout/runs/detail/sweeps/question.hpp>

namespace lightsout::runs {
namespace {

ItemPlan plan_worst(const Puzzle& puzzle, const SweepSetting& setting, bool restricted) {
  const Context& context = setting.run.context;
  Plan plan = detail::plan_checked_nullity(puzzle, setting.options, context);
  // A search of states may take all the memory, and any long search all the threads. Nothing
  // foretells which are long, so each grid runs alone unless it is small.
  if (restricted || (puzzle.grid() != nullptr && puzzle.buttons() > 200))
    plan.bytes = static_cast<double>(context.memory);
  plan.seconds += 1e-4;
  return plan;
}

Reply answer_worst(const Game& game, const WorstOptions& options, const Context& context) {
  const WorstCase worst = worst_case(game, options, context);
  Reply reply{{worst.nullity, worst.lower_bound, worst.upper_bound, worst.proven}};
  if (options.board) reply.values.emplace_back(to_text(game.lights.layout(), worst.start));
  if (!worst.proven) reply.status = Status::limit, reply.message = ": " + describe_bounds(worst);
  return reply;
}

}  // namespace

Status ask(const WorstQuestion& asked, const SweepSetting& setting, const UseStages& use) {
  if (setting.format == Format::bfile && asked.board)
    throw InputError("--board does not fit the two columns of a b-file");
  const bool restricted = setting.only() != Restriction::any;
  if (asked.closest) require_orbits(setting.only());
  const WorstOptions options{setting.options.method, setting.options.check, asked.closest,
                             asked.board, asked.effort};
  Question question{
      {{"nullity", asked.closest ? "lights_left" : "presses", "upper_bound", "proven"}, 1},
      "finding the worst case of",
      [&](const Puzzle& puzzle) { return plan_worst(puzzle, setting, restricted); },
      [&](Item& item, const Context& context) {
        return answer_worst(*item.game, options, context);
      },
      true};
  if (restricted) question.large_graph = 26;
  if (asked.board) question.columns.names.emplace_back("start");
  return ask_of_source(std::move(question), setting, use);
}

}  // namespace lightsout::runs
