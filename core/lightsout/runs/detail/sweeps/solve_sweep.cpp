// The questions whose rows hold sets of presses: solve and kernel.
#include <algorithm>

#include <lightsout/io/board_text.hpp>
#include <lightsout/io/sets.hpp>
#include <lightsout/questions/detail/prepared_game.hpp>
#include <lightsout/questions/hint.hpp>
#include <lightsout/questions/kernel.hpp>
#include <lightsout/runs/detail/sweeps/question.hpp>

namespace lightsout::runs {
namespace {

ItemPlan plan_presses(const Puzzle& puzzle, const SweepSetting& setting) {
  const Plan plan = plan_solving(puzzle, setting.options.method);
  require_feasible(puzzle, plan, setting.run.context);
  return plan;
}

Reply reply_with(const Game& game, const Solution& solution, const SolveQuestion& asked,
                 bool restricted) {
  const Shortest& shortest = solution.shortest;
  Reply reply{{solution.solvable()}};
  // A column says so, and a census would be flooded with messages.
  if (!solution.solvable()) reply.status = Status::answer_is_no;
  if (shortest.solutions.empty()) return reply;
  const bool proven = solution.closest ? solution.closest->proven : shortest.proven;
  ValueList& row = reply.values;
  row.insert(row.end(),
             {shortest.presses, proven, to_text(game.buttons.layout(), shortest.solutions[0])});
  if (restricted) row.emplace_back(to_text(game.buttons, solution.sequence.value()));
  if (asked.closest) row.emplace_back(solution.closest ? solution.closest->lights_left : 0);
  if (const auto button = asked.hint ? hint(game, solution) : std::nullopt)
    row.emplace_back(game.buttons.name_at(*button));
  if (!proven && (asked.minimal || solution.closest)) {
    reply.status = Status::limit;
    reply.message =
        ": " + (solution.closest ? describe_bounds(*solution.closest) : describe_bounds(shortest));
  }
  return reply;
}

}  // namespace

bool goes_by_presses(const SweepSetting& setting) {
  const RowOptions& rows = setting.rows;
  return (setting.format == Format::bfile && (rows.column.empty() || rows.column == "presses")) ||
         std::ranges::count(rows.tally, "presses") > 0 ||
         rows.where.find("presses") != std::string::npos;
}

Status ask(const SolveQuestion& asked, const SweepSetting& setting, const UseStages& use) {
  const bool restricted = setting.only() != Restriction::any;
  SolveQuestion implied = asked;
  implied.minimal = asked.minimal || asked.hint || goes_by_presses(setting);
  const SolveOptions options{.method = setting.options.method,
                             .check = setting.options.check,
                             .minimal = implied.minimal,
                             .closest = asked.closest};
  Question question{{{"solvable", "presses", "proven", "solution"}, 1},
                    "solving",
                    [&](const Puzzle& puzzle) { return plan_presses(puzzle, setting); },
                    [&](Item& item, const Context& context) {
                      const auto game = std::make_shared<const Game>(std::move(*item.game));
                      const Solution solution =
                          detail::PreparedGame(game, options, context)
                              .solve(setting.source.start_of(*game, context), context);
                      return reply_with(*game, solution, implied, restricted);
                    },
                    true};
  if (restricted) question.large_graph = 26;
  if (restricted) question.columns.names.emplace_back("sequence");
  if (asked.closest) question.columns.names.emplace_back("lights_left");
  if (asked.hint) question.columns.names.emplace_back("hint");
  return ask_of_source(std::move(question), setting, use);
}

Status ask(const KernelQuestion& /*asked*/, const SweepSetting& setting, const UseStages& use) {
  const auto answer = [&](Item& item, const Context& context) {
    const Layout layout = Layout::of_buttons(item.puzzle);
    const BitMatrix basis = quiet_patterns(item.puzzle, setting.options, context);
    Reply reply;
    for (std::uint64_t i = 0; i < basis.rows(); ++i) {
      const Board board = layout.to_board(basis.row_vector(i));
      reply.add_row({i + 1, std::uint64_t{board.count()}, to_text(layout, board)});
    }
    return reply;
  };
  return ask_of_source({{{"pattern", "presses", "buttons"}, 1, true},
                        "finding the quiet patterns of",
                        [&](const Puzzle& puzzle) { return plan_presses(puzzle, setting); },
                        answer},
                       setting, use);
}

}  // namespace lightsout::runs
