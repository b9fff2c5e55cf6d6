#include <algorithm>
#include <numeric>

#include <fmt/core.h>

#include <lightsout/base/detail/duration.hpp>
#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/detail/seam.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/modular/detail/coset.hpp>
#include <lightsout/modular/solver.hpp>
#include <lightsout/modular/verdict.hpp>

namespace lightsout::modular {

namespace {

// Efforts, in steps on one button.
constexpr double kSecondsPerStep = 2e-10;
constexpr double kMoment = 1e8;
constexpr double kFewSeconds = 2e10;
constexpr double kDays = 1e15;

constexpr std::size_t kMostButtonsUnasked = 10'000;

std::uint64_t sum_of(std::span<const Residue> presses) {
  return std::accumulate(presses.begin(), presses.end(), std::uint64_t{0});
}

}  // namespace

struct GameSolver::State {
  State(Game given, const SolveOptions& asked, const Context& context)
      : game(std::move(given)),
        options(asked),
        system(game.puzzle, Ring(game.modulus), options.method, context),
        nullity(system.nullity()) {
    if (nullity > 0 && (options.seeks_fewest() || game.puzzle.buttons() <= kMostButtonsUnasked))
      kernel.emplace(system, context);
    if (!options.check) return;
    SolveOptions other = options;
    other.method = options.method == Method::dense ? Method::chase : Method::dense;
    other.check = other.all = false;
    other.minimal = options.seeks_fewest();
    second.emplace(game, other, context);
  }

  // Of going through every quiet pattern.
  double steps() const {
    return kernel->count() * static_cast<double>(kernel->buttons.size() + 32);
  }

  bool search(const Vector& start, Lightest& lightest, const Context& context) const {
    const bool is_long = options.seeks_fewest() && (steps() <= kDays || context.deadline.is_set());
    const double effort = is_long ? kEndless : options.seeks_fewest() ? kFewSeconds : kMoment;
    if (game.modulus >= 256 && steps() > kMoment) {
      // Where halving fails, it is far slower than the walk, which then takes over.
      const bool walks = is_long && steps() <= kDays;
      if (search_ranges(*kernel, start, walks ? steps() : effort, options.all, lightest, context))
        return true;
      if (!walks) return false;
    }
    if (is_long)
      lightsout::detail::announce("the search for the fewest presses",
                                  std::min(steps(), 1e30) * kSecondsPerStep, context);
    return search_multiples(*kernel, start, effort, lightest, context);
  }

  void shorten(const Vector& presses, Solution& solution, const Context& context) const {
    Vector start(presses.size());
    for (std::size_t i = 0; i < start.size(); ++i) start[i] = presses[kernel->buttons[i]];
    const std::uint64_t most = options.all ? options.limit.value_or(1'000'000) : 1;
    lightsout::detail::require_memory(context,
                                      std::min(static_cast<double>(most), kernel->count()) * 8 *
                                          static_cast<double>(start.size() + 20),
                                      "the list of solutions");
    Lightest lightest(*kernel, most);
    lightest.offer(sum_of(start), start);
    try {
      solution.finished = search(start, lightest, context);
    } catch (const Cancelled&) {
      solution.finished = false;
    }
    solution.presses = lightest.sum();
    solution.lower_bound =
        solution.finished ? lightest.sum() : sum_of(std::span(start).first(kernel->starts[0]));
    solution.has_more = options.all && lightest.has_more();
    for (const Vector& found : lightest.vectors())
      solution.solutions.emplace_back(game.buttons.layout(), found);
  }

  void check(const Board& start, const Solution& solution, const Context& context) const {
    const auto require = [&](bool holds, std::string_view what) {
      if (!holds)
        throw CheckError(fmt::format("on {}, {}", describe(game.puzzle, game.modulus), what));
    };
    if (solution.witness)
      require(verify(game, start, {.witness = solution.witness}).accepted,
              "a witness does not hold");
    for (const Board& presses : solution.solutions) {
      require(verify(game, start, {.solution = presses, .presses = solution.presses}).accepted,
              "a solution does not reach the target");
    }
    const Solution other = second->solve(start, context);
    require(other.nullity == solution.nullity && other.solvable() == solution.solvable() &&
                other.lower_bound <= solution.presses && solution.lower_bound <= other.presses,
            "the chase and the dense method differ");
  }

  Game game;
  SolveOptions options;
  System system;
  std::uint64_t nullity;
  // If there is a search.
  std::optional<Kernel> kernel;
  // Under a check.
  std::optional<GameSolver> second;
};

GameSolver::GameSolver(Game game, const SolveOptions& options, const Context& context) {
  if (options.limit == 0) throw InputError("the limit on solutions is at least 1");
  state_ = std::make_shared<const State>(std::move(game), options, context);
}

const Game& GameSolver::game() const { return state_->game; }

std::uint64_t GameSolver::nullity() const { return state_->nullity; }

double GameSolver::seconds() const {
  const double most = state_->options.seeks_fewest() ? kDays : kMoment;
  return 1e-6 + 2e-8 * static_cast<double>(state_->system.chase().terms()) +
         (state_->kernel ? kSecondsPerStep * std::min(state_->steps(), most) : 0);
}

Solution GameSolver::solve(const Board& start, const Context& context) const {
  const Game& game = state_->game;
  const auto [solvable, cells] = state_->system.solve(game.change_from(start));
  Solution solution{state_->nullity};
  if (!solvable) {
    solution.witness.emplace(game.lights.layout(), cells);
  } else if (state_->kernel) {
    state_->shorten(cells, solution, context);
  } else {
    solution.solutions.emplace_back(game.buttons.layout(), cells);
    solution.presses = sum_of(cells);
    solution.finished = solution.nullity == 0;
    solution.lower_bound = solution.finished ? solution.presses : 0;
  }
  // Only the board that is solved already takes no press.
  if (solution.presses > 0 && solution.lower_bound == 0) solution.lower_bound = 1;
  solution = lightsout::detail::spoilable<"solution mod K">(std::move(solution), state_->options);
  if (state_->second) state_->check(start, solution, context);
  return solution;
}

std::vector<Solution> GameSolver::solve_each(std::size_t count,
                                             const std::function<Board(std::size_t)>& start,
                                             std::optional<double> time_limit,
                                             const Context& context) const {
  if (count == 1) return {solve(start(0), context.within(time_limit))};
  std::vector<Solution> solutions(count);
  const Context alone{
      .threads = 1, .memory = context.memory, .deadline = context.deadline, .stop = context.stop};
  lightsout::detail::parallel_for(count, context, [&](std::size_t index, int /*thread*/) {
    solutions[index] = solve(start(index), alone.within(time_limit));
  });
  return solutions;
}

void require_top_row(const Game& game) {
  if (Chase(game.puzzle, Ring(game.modulus), Chase::Seeds::top_row, {}).is_from_top_row()) return;
  throw InputError("--top-row needs a puzzle that can be chased from its top row");
}

std::string describe_bounds(const Solution& solution) {
  return fmt::format("the fewest presses are not proven; they lie from {} to {}",
                     solution.lower_bound, solution.presses);
}

}  // namespace lightsout::modular
