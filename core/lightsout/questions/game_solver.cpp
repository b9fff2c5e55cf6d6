#include <algorithm>

#include <lightsout/base/detail/pieces.hpp>
#include <lightsout/base/detail/resources.hpp>
#include <lightsout/questions/detail/checks.hpp>
#include <lightsout/questions/detail/prepared_game.hpp>
#include <lightsout/solve/solver.hpp>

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

bool has_top_row_without_board(const Game& game, const SolveOptions& options) {
  return game.modulus == 2 && !options.seeks_fewest() && !options.check &&
         game.only == Restriction::any && game.puzzle.buttons() > 10'000 &&
         solving_method(game.puzzle, options.method) == Method::gcd;
}

BitVector top_row_without_board(const Game& game, const SolveOptions& options,
                                const Context& context) {
  const Puzzle& puzzle = game.puzzle;
  detail::announce("solving", puzzle, detail::PreparedGame::plan(puzzle, 2, options), context);
  return all_on_top_row(game.lights.layout().shape(), context);
}

std::optional<std::size_t> hint(const Game& game, const Solution& solution) {
  if (!solution.solvable() || solution.shortest.presses == 0) return std::nullopt;
  if (solution.sequence) return solution.sequence->front();
  const std::vector<Residue> presses =
      game.buttons.layout().to_residues(solution.shortest.solutions[0]);
  return std::ranges::find_if(presses, std::identity()) - presses.begin();
}

}  // namespace lightsout
