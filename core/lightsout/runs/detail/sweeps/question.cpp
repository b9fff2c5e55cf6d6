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
    if (item.long_size != nullptr) return item.long_size->sides[0] + "x" + item.long_size->sides[1];
    if (item.number == 0)
      return setting.source.spec().shape ? "side " + std::to_string(item.shape.rows)
                                         : to_string(item.shape);
    return setting.source.spec().graph ? "graph " + std::to_string(item.number) : "the puzzle";
  };
  rows.offer_finished();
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
  if (const std::exception_ptr limit = limit_met(std::cref(within_limits))) {
    if (question.when_stopped == Question().when_stopped) table.add_gap(rows);
    return note_limit(rows, limit, name(), question.when_stopped);
  }
  // A search that was stopped gives its best so far, which is no row.
  if (detail::is_stopped(context)) throw Cancelled();
  if (reply.status != Status::done)
    rows.note(reply.status, reply.message.empty() ? "" : name() + reply.message);
  if (reply.values.empty()) return;
  if (!table.can_show(reply.status)) return table.add_gap(rows);
  const ItemName named{item.number, item.shape, item.text, item.term, item.long_size};
  table.add(rows, named, reply.values);
  for (const ValueList& row : reply.more_rows) table.add(rows, named, row);
}

Status ask_of_source(Question question, const SweepSetting& setting, const UseStages& use) {
  const Source& source = setting.source;
  if (source.spec().graph) {
    GraphStream graphs(setting);
    if (const std::optional<Game> game = setting.if_single ? graphs.only_game() : std::nullopt)
      return setting.if_single(*game);
    return ask_of_graphs(std::move(question), std::move(graphs), setting, use);
  }
  const std::vector<SizeRange> sizes =
      source.has_sizes() ? source.sizes() : std::vector<SizeRange>();
  if (setting.if_single && (sizes.empty() || (sizes.size() == 1 && sizes[0].count() == 1)))
    return setting.if_single(source.single(setting.run.context));
  const RowWriter table(setting, sizes, question.columns);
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
