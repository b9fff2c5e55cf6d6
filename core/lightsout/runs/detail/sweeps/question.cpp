#include <lightsout/base/detail/pieces.hpp>
#include <lightsout/questions/detail/checks.hpp>
#include <lightsout/runs/detail/sweeps/graph_stage.hpp>

namespace lightsout::runs {

ItemPlan ItemJob::plan_at(const Shape& shape) const {
  constexpr double kRefusalSeconds = 1e-5;
  ItemPlan plan = question.plan(setting.source.puzzle_at(shape));
  if (detail::is_hopeless(plan.seconds)) plan.seconds = kRefusalSeconds;
  return plan;
}

void ItemJob::answer(Item&& item, const Context& context, Rows& rows) const {
  const auto name = [&] {
    if (item.number == 0) return to_string(item.shape);
    return setting.source.spec().graph ? "graph " + std::to_string(item.number) : "the puzzle";
  };
  Reply reply;
  const auto work = [&](const Context& timed) {
    // A size was planned, and announced, with its whole range.
    if (item.number > 0) {
      const Plan plan = question.plan(item.puzzle);
      detail::announce(question.work, item.puzzle, plan, timed);
      rows.methods.add(plan.method);
    }
    if (question.needs_game && !item.game)
      item.game = setting.source.game_of(item.puzzle, {}, timed);
    reply = question.answer(item, timed);
  };
  const auto within_limits = [&] {
    if (context.checkpoint == nullptr && !setting.run.time_limit) return work(context);
    work(detail::ScopedCheckpoint(context.within(setting.run.time_limit), std::cref(name))
             .context());
  };
  if (const std::exception_ptr limit = limit_met(std::cref(within_limits)))
    return note_limit(rows, limit, name(), question.when_stopped);
  // A search that was stopped gives its best so far, which is no row.
  if (detail::is_stopped(context)) throw Cancelled();
  if (reply.status != Status::done) rows.note(reply.status, name() + reply.message);
  if (!reply.values.empty() && (reply.status == Status::done || !table.is_bfile()))
    table.add(rows, {item.number, item.shape, item.text}, reply.values);
}

Status ask_of_source(Question question, const SweepSetting& setting, const UseStages& use) {
  const Source& source = setting.source;
  if (source.spec().graph)
    return ask_of_graphs(std::move(question), GraphStream(setting), setting, use);
  const std::vector<SizeRange> sizes =
      source.has_sizes() ? source.sizes() : std::vector<SizeRange>();
  const RowWriter table(setting.format, sizes, question.columns);
  const ItemJob job{std::move(question), setting, table};
  const auto answer_the_one = [&](const Context& context, Rows& rows) {
    Game game = source.single(context);
    Item item{1, {1, game.puzzle.buttons()}, [&] {
                return job.question.needs_game ? Puzzle(game.puzzle) : std::move(game.puzzle);
              }};
    if (job.question.needs_game) item.game = std::move(game);
    job.answer(std::move(item), context, rows);
  };
  return use({table.header(),
              table.columns(),
              {sizes.empty() ? stage_of({answer_the_one, 1, true}) : size_stage(sizes, job)}});
}

}  // namespace lightsout::runs
