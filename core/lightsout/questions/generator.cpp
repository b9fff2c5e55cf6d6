#include <cmath>

#include <fmt/core.h>

#include <lightsout/base/detail/random.hpp>
#include <lightsout/minimal/minimizer.hpp>
#include <lightsout/puzzle/replay.hpp>
#include <lightsout/questions/detail/checks.hpp>
#include <lightsout/questions/solving.hpp>
#include <lightsout/reach/detail/plain_search.hpp>
#include <lightsout/reach/detail/state_graph.hpp>
#include <lightsout/reach/state_space.hpp>

namespace lightsout {

namespace {

// There must be room for them below the modulus.
void add_presses(std::vector<Residue>& presses, std::uint64_t count, Residue modulus,
                 detail::Random& random) {
  while (count > 0) {
    std::size_t button = random.below(presses.size());
    while (presses[button] == modulus - 1) button = (button + 1) % presses.size();
    const std::uint64_t more = std::min<std::uint64_t>(
        {1 + random.below(1 + count / presses.size()), count, modulus - 1 - presses[button]});
    presses[button] += static_cast<Residue>(more);
    count -= more;
  }
}

Board start_solved_by(const Game& game, const std::vector<Residue>& presses) {
  return game.with_target(effect_of(game, game.buttons.layout().from_residues(presses)));
}

// Presses are added to a shortest solution until it has enough, and it is then shortened again.
std::optional<Board> climb_to(const GameSolver& solver, std::uint64_t wanted, detail::Random random,
                              const Context& context) {
  constexpr int kAttempts = 20'000;
  constexpr int kAttemptsOfOneClimb = 100;
  const Game& game = solver.game();
  std::vector<Residue> presses(game.puzzle.buttons());
  std::uint64_t reached = 0;
  for (int attempt = 1; attempt <= kAttempts; ++attempt) {
    std::vector<Residue> more = presses;
    add_presses(more, wanted - reached, game.modulus, random);
    Board start = start_solved_by(game, more);
    const Shortest shortest = solver.solve(start, context).shortest;
    detail::report_progress(context, 0);
    if (!shortest.proven)
      throw LimitError(describe(game) + " has too many quiet patterns to prove the fewest presses");
    if (shortest.presses == wanted) return start;
    if (shortest.presses >= reached || attempt % kAttemptsOfOneClimb == 0) {
      presses = game.buttons.layout().to_residues(shortest.solutions[0]);
      reached = shortest.presses;
    }
  }
  return std::nullopt;
}

}  // namespace

struct Generator::State {
  Game game;
  GenerateOptions options;
  std::optional<detail::PlayableBoards> playable = {};
  std::optional<Minimizer> minimizer = {};
  std::optional<GameSolver> solver = {};
};

Generator::Generator(Game game, const GenerateOptions& options, const Context& context) {
  const auto state = std::make_shared<State>(State{std::move(game), options});
  const Puzzle& puzzle = state->game.puzzle;
  detail::require_playable(state->game);
  const Residue modulus = state->game.modulus;
  if (modulus > 2) state->game.require_room(6, context);
  double seconds = board_seconds(puzzle);
  if (const Restriction only = state->game.only; only != Restriction::any) {
    const BitMatrix target = state->game.target_board().bits();
    const StateSpace space(puzzle, target, only, context);
    detail::announce("searching", puzzle, detail::plan_search(space.size(), 3, only, false),
                     context);
    state->playable.emplace(puzzle, target, only, options.presses, context);
  } else if (options.presses && modulus > 2) {
    if (*options.presses > __uint128_t{puzzle.buttons()} * (modulus - 1)) {
      throw InputError(
          fmt::format("no board of {} needs {} presses, since {} press every button in full",
                      describe(state->game), *options.presses, puzzle.buttons() * (modulus - 1)));
    }
    state->solver.emplace(state->game, SolveOptions{.minimal = true}, context);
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
  const auto& [game, options, playable, minimizer, solver] = *state_;
  if (playable && playable->empty())
    throw LimitError(
        fmt::format("there is no board whose fewest presses are {}", *options.presses));
  if (playable) return playable->draw(options.seed, index);
  detail::Random random(options.seed, index);
  if (solver) {
    if (std::optional<Board> start = climb_to(*solver, *options.presses, random, context))
      return std::move(*start);
  } else if (minimizer) {
    std::optional<BitMatrix> change = random_with_minimum(game.puzzle, *minimizer, *options.presses,
                                                          options.seed, index, context);
    if (change) return game.with_target(std::move(*change));
  } else if (game.modulus == 2) {
    return game.with_target(random_solvable(game.puzzle, options.seed, index));
  } else {
    std::vector<Residue> presses(game.puzzle.buttons());
    for (Residue& times : presses) times = static_cast<Residue>(random.below(game.modulus));
    return start_solved_by(game, presses);
  }
  throw LimitError(fmt::format("no{} board was found whose fewest presses are {}{}",
                               index > 0 ? " further" : "", *options.presses,
                               index > 0 ? "" : "; there may be none"));
}

}  // namespace lightsout
