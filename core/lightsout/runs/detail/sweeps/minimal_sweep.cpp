#include <lightsout/minimal/generate.hpp>
#include <lightsout/questions/counts.hpp>
#include <lightsout/questions/detail/prepared_game.hpp>
#include <lightsout/runs/detail/store/cutting.hpp>
#include <lightsout/runs/detail/sweeps/question.hpp>

namespace lightsout::runs {
namespace {

ItemPlan plan_minimal(const Puzzle& puzzle, const MinimalQuestion& asked,
                      const SweepSetting& setting) {
  if (asked.top_row && !can_chase_by_hand(puzzle))
    throw InputError("--top-row needs a puzzle that can be chased from its top row");
  const auto cells = static_cast<double>(puzzle.buttons());
  Plan plan = plan_nullity(puzzle, solving_method(puzzle, setting.options.method));
  plan.bytes += cells / 4;
  require_feasible(puzzle, plan, setting.run.context);
  const double search = puzzle.grid() != nullptr ? nominal_search_seconds(puzzle, asked.search) : 0;
  const GameSpec& spec = setting.source.spec();
  const bool changes_all =
      !spec.start || (spec.start == "on" && spec.target.value_or("off") == "off");
  const bool is_settled =
      changes_all && asked.search == Search::automatic && fits(Method::formula, puzzle);
  plan.seconds += 1e-8 * cells + (is_settled ? 0 : search);
  plan.threaded = true;
  // A shard leaves off after its part of one search, so it cannot share a search and its check.
  return {plan, search > kSharedSearchSeconds && !(setting.options.check && setting.run.shard)};
}

Board start_of(const Game& game, const MinimalQuestion& asked, const SweepSetting& setting,
               const Context& context) {
  return setting.source.spec().start == "random"
             ? game.with_target(random_solvable(game.puzzle, asked.seed))
             : setting.source.start_of(game, context);
}

Reply answer_counting(const Game& game, const MinimalQuestion& asked, const SweepSetting& setting,
                      Context context) {
  // One checkpoint cannot tell several searches apart.
  context.checkpoint = nullptr;
  const Options& options = setting.options;
  const Board start =
      asked.quiet_patterns ? game.target_board() : start_of(game, asked, setting, context);
  if (asked.by_presses) {
    const std::vector<std::uint64_t> counts = count_by_presses(game, start, options, context);
    if (counts.empty()) return {{Value()}, Status::answer_is_no, " is unsolvable"};
    Reply reply;
    for (std::uint64_t presses = 0; presses < counts.size(); ++presses) {
      // A b-file has no column for the presses, so it needs every number of them.
      if (counts[presses] > 0 || setting.format == Format::bfile)
        reply.add_row({presses, counts[presses]});
    }
    return reply;
  }
  const CountOptions how{options.method,
                         options.check,
                         asked.count,
                         {.search = asked.search, .use_symmetry = asked.use_symmetry}};
  const ShortestCount found = asked.quiet_patterns
                                  ? count_lightest_patterns(game.puzzle, how, context)
                                  : count_shortest(game, start, how, context);
  if (!found.solvable) return {{found.nullity}, Status::answer_is_no, " is unsolvable"};
  Reply reply{{found.nullity, found.presses, found.presses, true}};
  if (asked.count) reply.values.insert(reply.values.end(), {found.solutions, found.classes});
  return reply;
}

Reply answer_minimal(Game game, const MinimalQuestion& asked, const SweepSetting& setting,
                     const Context& context) {
  const SolveOptions options{setting.options.method,
                             setting.options.check,
                             true,
                             {.search = asked.search, .use_symmetry = asked.use_symmetry}};
  const auto shared = std::make_shared<const Game>(std::move(game));
  const detail::PreparedGame solver(shared, options, context);
  const Solution solution = solver.solve(start_of(*shared, asked, setting, context), context);
  if (solution.witness) return {{solution.nullity}, Status::answer_is_no, " is unsolvable"};
  const Shortest& shortest = solution.shortest;
  Reply reply{{solution.nullity, shortest.presses, shortest.lower_bound, shortest.proven}};
  if (asked.top_row) reply.values.emplace_back(shortest.solutions[0].row_vector(0).to_string());
  if (!shortest.proven)
    reply.status = Status::limit, reply.message = ": " + describe_bounds(shortest);
  return reply;
}

}  // namespace

Status ask(const MinimalQuestion& asked, const SweepSetting& setting, const UseStages& use) {
  if (setting.format == Format::bfile && asked.top_row)
    throw InputError("--top-row does not fit the two columns of a b-file");
  const bool counts = asked.count || asked.by_presses || asked.quiet_patterns;
  Question question{{{"nullity", "presses", "lower_bound", "proven"}, 1},
                    "solving",
                    [&](const Puzzle& puzzle) {
                      ItemPlan plan = plan_minimal(puzzle, asked, setting);
                      plan.joint = plan.joint && !counts;
                      return plan;
                    },
                    [&](Item& item, const Context& context) {
                      if (item.game->only != Restriction::any)
                        throw InputError("minimal takes free play; for this puzzle, use solve");
                      return counts
                                 ? answer_counting(*item.game, asked, setting, context)
                                 : answer_minimal(std::move(*item.game), asked, setting, context);
                    },
                    true};
  question.may_be_joint = !counts;
  if (asked.count)
    question.columns = {
        {"nullity", "presses", "lower_bound", "proven", "shortest", "shortest_classes"}, 4};
  if (asked.by_presses) question.columns = {{"presses", "solutions"}, 1, true};
  if (asked.top_row) question.columns.names.emplace_back("top_row");
  return ask_of_source(std::move(question), setting, use);
}

}  // namespace lightsout::runs
