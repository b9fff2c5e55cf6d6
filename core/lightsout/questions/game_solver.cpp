#include <lightsout/base/detail/pieces.hpp>
#include <lightsout/questions/detail/checks.hpp>
#include <lightsout/questions/detail/prepared_game.hpp>

namespace lightsout {

GameSolver::GameSolver(Game game, const SolveOptions& options, const Context& context)
    : prepared_(std::make_shared<detail::PreparedGame>(std::make_shared<Game>(std::move(game)),
                                                       options, context)) {}

Solution GameSolver::solve(Board start, const Context& context) const {
  // One checkpoint may serve many boards.
  const std::string name = context.checkpoint != nullptr ? start.to_string() : "";
  const detail::ScopedCheckpoint scoped(context, [&] { return name; });
  return prepared_->solve(std::move(start), scoped.context());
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

}  // namespace lightsout
