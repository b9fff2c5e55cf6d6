#include <lightsout/base/detail/pieces.hpp>
#include <lightsout/base/detail/resources.hpp>
#include <lightsout/questions/detail/checks.hpp>
#include <lightsout/questions/detail/prepared_game.hpp>

namespace lightsout {

GameSolver::GameSolver(Game game, const SolveOptions& options, const Context& context)
    : prepared_(std::make_shared<detail::PreparedGame>(std::make_shared<Game>(std::move(game)),
                                                       options, context)) {}

const Game& GameSolver::game() const { return prepared_->game(); }
std::uint64_t GameSolver::nullity() const { return prepared_->nullity(); }
double GameSolver::seconds() const { return prepared_->seconds(); }

Solution GameSolver::solve(Board start, const Context& context) const {
  // One checkpoint may serve many boards.
  std::string name = context.checkpoint != nullptr ? start.to_string() : "";
  const detail::ScopedCheckpoint scoped(context, [&] { return name; });
  return prepared_->solve(std::move(start), scoped.context());
}

void GameSolver::solve_each(std::size_t count, const std::function<Board(std::size_t)>& start,
                            const std::function<void(std::size_t, Solution)>& keep,
                            std::optional<double> time_limit, const Context& context) const {
  // A costly board takes all the threads, and all the memory.
  constexpr double kAloneSeconds = 5e-3;
  if (seconds() > kAloneSeconds) {
    const auto share = [&](std::size_t i) {
      return static_cast<double>(i) / static_cast<double>(count);
    };
    for (std::size_t i = 0; i < count; ++i) {
      detail::report_progress(context, share(i));
      keep(i, solve(start(i), detail::stage(context, share(i), share(i + 1)).within(time_limit)));
    }
    return detail::report_progress(context, 1);
  }
  // Chasing takes a word's worth of boards at the price of one.
  const std::size_t batch = seconds() < 1e-5 ? 4 * kWordBits : kWordBits;
  const Context alone{.threads = 1, .memory = context.memory, .stop = context.stop};
  detail::parallel_for((count + batch - 1) / batch, context, [&](std::size_t task, int /*thread*/) {
    const std::size_t first = task * batch;
    std::vector<Board> starts(std::min(batch, count - first));
    for (std::size_t i = 0; i < starts.size(); ++i) starts[i] = start(first + i);
    auto answered = prepared_->answer(std::move(starts), alone);
    for (std::size_t i = 0; i < answered.size(); ++i)
      keep(first + i, prepared_->complete(std::move(answered[i]),
                                          time_limit ? alone.within(time_limit) : alone));
  });
}

std::optional<BitVector> top_row_without_board(const Game& game, const SolveOptions& options,
                                               const Context& context) {
  const Puzzle& puzzle = game.puzzle;
  if (options.seeks_fewest() || options.check || game.only != Restriction::any ||
      puzzle.buttons() <= 10'000 || solving_method(puzzle, options.method) != Method::gcd)
    return std::nullopt;
  detail::announce("solving", puzzle, detail::PreparedGame::plan(puzzle, options), context);
  return all_on_top_row(game.lights.layout().shape(), context);
}

std::string describe_bounds(const Shortest& shortest) {
  return "the fewest presses are not proven; they lie from " +
         std::to_string(shortest.lower_bound) + " to " + std::to_string(shortest.presses);
}

std::string describe_bounds(const Closest& closest) {
  return "the fewest lights left are not proven; they lie from " +
         std::to_string(closest.lower_bound) + " to " + std::to_string(closest.lights_left);
}

}  // namespace lightsout
