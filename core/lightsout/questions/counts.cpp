#include <lightsout/count/detail/solution_classes.hpp>
#include <lightsout/count/weights.hpp>
#include <lightsout/nullity/sieve.hpp>
#include <lightsout/puzzle/replay.hpp>
#include <lightsout/questions/detail/checks.hpp>
#include <lightsout/questions/detail/nullity_finder.hpp>
#include <lightsout/questions/solving.hpp>
#include <lightsout/questions/states.hpp>
#include <lightsout/solve/solver.hpp>

namespace lightsout {
namespace {

using detail::require_check;
using detail::SolutionClasses;

constexpr std::uint64_t kMostListed = 4'000'000;

void require_free_play(const Game& game) {
  require_two_states(game.modulus, "counting solutions");
  if (game.only != Restriction::any) throw InputError("solutions are counted under free play");
}

// A method that gives the nullity alone leaves the rest to the default.
Options for_solving(Options options) {
  if (options.method != Method::automatic && !can_solve(options.method))
    options.method = Method::automatic;
  return options;
}

std::optional<BitVector> one_solution(const Game& game, const BitMatrix& change,
                                      const Options& options, const Context& context) {
  const Puzzle& puzzle = game.puzzle;
  const Answer answer = Solver(puzzle, options.method, context).solve(change, context);
  require_check(!options.check || (answer.solvable ? effect_of(puzzle, answer.board) == change
                                                   : is_witness(game, change, answer.board)),
                puzzle, "an answer does not replay");
  if (!answer.solvable) return std::nullopt;
  return game.buttons.layout().to_vector(answer.board);
}

// As many as fit in memory, as boards and as vectors.
std::uint64_t most_listed(const Layout& layout, const Context& context) {
  std::uint64_t most = kMostListed;
  while (most > 1 && !detail::fits_in_memory(
                         context, 4 * static_cast<double>(most) * (board_bytes(layout) + 100)))
    most /= 2;
  return most;
}

[[noreturn]] void refuse_more_than(std::uint64_t most) {
  throw LimitError(
      worded("more than {} are shortest, which is too many to list; `by-presses` counts any number",
             most));
}

}  // namespace

SolutionCount count_solutions(const Game& game, const Board& start, const Options& options,
                              const Context& context) {
  require_free_play(game);
  const Puzzle& puzzle = game.puzzle;
  const BitMatrix change = game.with_target(start).bits();
  const std::uint64_t dimension = nullity(puzzle, options, context);
  if (dimension == 0 && puzzle.lights() == puzzle.buttons()) return {0, {"1"}, {"1"}};
  if (dimension > 0) {
    // The quiet patterns are held by rows and by columns, and each symmetry is tried on each cell.
    const auto cells = static_cast<double>(puzzle.buttons());
    const std::string job = "counting the solutions of " + describe(puzzle);
    detail::require_memory(context, cells * (120 + static_cast<double>(dimension) / 4), job);
    detail::announce(job, cells * (2e-6 + 2e-9 * static_cast<double>(dimension)), context);
  }
  std::optional<BitVector> solution = one_solution(game, change, for_solving(options), context);
  if (!solution || dimension == 0)
    return {dimension, {solution ? "1" : "0"}, {solution ? "1" : "0"}};

  const BitVector lights = game.lights.layout().to_vector(change);
  const SolutionClasses classes(puzzle, quiet_patterns(puzzle, for_solving(options), context),
                                lights, std::move(*solution), context);
  const auto by_mean = [&] {
    const auto [by_dimension, symmetries] = classes.fixed();
    return detail::mean_of_powers(by_dimension, symmetries);
  };
  const auto by_joining = [&] { return Count::of(classes.joined()); };
  const bool joins = classes.can_join() && !classes.prefers_mean();
  const Count count = joins ? by_joining() : by_mean();
  if (options.check && classes.can_join() && classes.can_take_mean())
    require_check(count == (joins ? by_mean() : by_joining()), puzzle,
                  "two counts of classes differ");
  return {dimension, detail::power_of_two(dimension), count};
}

std::vector<std::uint64_t> count_by_presses(const Game& game, const Board& start,
                                            const Options& options, const Context& context) {
  require_free_play(game);
  const std::optional<BitVector> solution =
      one_solution(game, game.with_target(start).bits(), options, context);
  if (!solution) return {};
  const BitMatrix basis = quiet_patterns(game.puzzle, options, context);
  std::vector<std::uint64_t> counts = weight_distribution(basis, *solution, {}, context);
  require_check(
      !options.check || counts == weight_distribution(basis, *solution, Search::gray, context),
      game.puzzle, "a plain search gives other counts");
  return counts;
}

ShortestCount count_shortest(const Game& game, const Board& start, const CountOptions& options,
                             const Context& context) {
  require_free_play(game);
  const Layout& buttons = game.buttons.layout();
  const std::uint64_t most = most_listed(buttons, context);
  const SolveOptions solving{options.method, options.check,  true,
                             options.search, options.counts, most};
  const Solution found = GameSolver(game, solving, context).solve(start, context);
  if (!found.solvable()) return {found.nullity, false};
  detail::report_progress(context, 0);
  if (found.has_more) refuse_more_than(most);
  const Shortest& shortest = found.shortest;
  if (options.counts ? !shortest.complete : !shortest.proven)
    throw LimitError("its shortest solutions are past what can be proven");
  if (!options.counts) return {found.nullity, true, shortest.presses};
  ShortestCount count{found.nullity, true, shortest.presses, shortest.solutions.size(), 1};
  if (count.solutions == 1) return count;

  std::vector<BitVector> solutions;
  solutions.reserve(count.solutions);
  for (const Board& presses : shortest.solutions)
    solutions.push_back(buttons.to_vector(presses.bits()));
  const BitVector lights = game.lights.layout().to_vector(game.with_target(start).bits());
  count.classes =
      SolutionClasses(game.puzzle, detail::quiet_patterns_by(game.puzzle, options.method, context),
                      lights, solutions[0], context)
          .among(solutions, options.check);
  return count;
}

ShortestCount count_lightest_patterns(const Puzzle& puzzle, const CountOptions& options,
                                      const Context& context) {
  const BitMatrix basis = quiet_patterns(puzzle, Options{options.method, options.check}, context);
  if (basis.rows() == 0) return {};
  const std::uint64_t most = most_listed(Layout::of_buttons(puzzle), context);
  SearchOptions search = options.search;
  search.keep = options.counts ? most + 1 : 1;
  const Minimum lightest = lightest_nonzero(basis, search, context);
  if (lightest.vectors.size() > most) refuse_more_than(most);
  if (options.check) {
    const std::vector<std::uint64_t> counts =
        weight_distribution(basis, BitVector(basis.cols()), Search::gray, context);
    const auto first = std::find_if(counts.begin() + 1, counts.end(), std::identity());
    require_check(first - counts.begin() == static_cast<std::ptrdiff_t>(lightest.weight) &&
                      (!options.counts || *first == lightest.vectors.size()),
                  puzzle, "a plain search finds other lightest patterns");
  }
  if (!options.counts) return {basis.rows(), true, lightest.weight};
  const BitVector dark(puzzle.lights());
  return {basis.rows(), true, lightest.weight, lightest.vectors.size(),
          SolutionClasses(puzzle, basis, dark, BitVector(basis.cols()), context)
              .among(lightest.vectors, options.check)};
}

}  // namespace lightsout
