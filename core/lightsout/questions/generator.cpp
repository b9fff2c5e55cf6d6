#include <cmath>

#include <fmt/core.h>

#include <lightsout/minimal/generate.hpp>
#include <lightsout/questions/detail/checks.hpp>
#include <lightsout/questions/generator.hpp>
#include <lightsout/reach/detail/cost.hpp>
#include <lightsout/reach/detail/playable_boards.hpp>
#include <lightsout/reach/state_space.hpp>

namespace lightsout {

struct Generator::State {
  Game game;
  GenerateOptions options;
  std::optional<detail::PlayableBoards> playable = {};
  std::optional<Minimizer> minimizer = {};
};

Generator::Generator(Game game, const GenerateOptions& options, const Context& context) {
  const auto state = std::make_shared<State>(State{std::move(game), options});
  const Puzzle& puzzle = state->game.puzzle;
  double seconds = board_seconds(puzzle);
  if (const Restriction only = state->game.only; only != Restriction::any) {
    const Board target = state->game.target_board();
    const StateSpace space(puzzle, target, only, context);
    detail::announce("searching", puzzle, detail::plan_search(space.size(), 3, only, false),
                     context);
    state->playable.emplace(puzzle, target, only, options.presses, context);
  } else if (options.presses) {
    detail::announce("solving", puzzle, plan_solving(puzzle, {}), context);
    const double search =
        state->minimizer.emplace(puzzle, SearchOptions{}, Method::automatic, context).seconds();
    seconds += std::isfinite(search) ? search : 0;
  }
  const auto boards = static_cast<double>(options.count);
  detail::announce("making " + counted(options.count, "board", "boards"), boards * seconds, context,
                   boards);
  state_ = state;
}

Board Generator::draw(std::uint64_t index, const Context& context) const {
  const auto& [game, options, playable, minimizer] = *state_;
  if (playable && playable->empty())
    throw LimitError(
        fmt::format("there is no board whose fewest presses are {}", *options.presses));
  if (playable) return playable->draw(options.seed, index);
  if (!options.presses) return game.with_target(random_solvable(game.puzzle, options.seed, index));
  std::optional<Board> change =
      random_with_minimum(game.puzzle, *minimizer, *options.presses, options.seed, index, context);
  if (change) return game.with_target(std::move(*change));
  throw LimitError(fmt::format("no{} board was found whose fewest presses are {}{}",
                               index > 0 ? " further" : "", *options.presses,
                               index > 0 ? "" : "; there may be none"));
}

}  // namespace lightsout
