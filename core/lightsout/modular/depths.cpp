#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/core.h>

#include <lightsout/base/detail/random.hpp>
#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/detail/seam.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/modular/detail/depths.hpp>
#include <lightsout/modular/solver.hpp>
#include <lightsout/modular/states.hpp>
#include <lightsout/modular/verdict.hpp>

namespace lightsout::modular {

namespace {

constexpr double kStepsPerSecond = 1e10;

// A game, with the depths of its states if they can be counted.
struct Counted {
  Counted(const Game& given, std::size_t examples, double most_steps, const Options& options,
          const Context& context)
      : game(given),
        system(game.puzzle, Ring(game.modulus), options.method, context),
        kernel(system, context) {
    const double states = std::exp2(
        static_cast<double>(kernel.buttons.size()) * std::log2(game.modulus) - log_patterns());
    const double by_states = state_search_steps(game.puzzle, states, context);
    if (options.check && by_states > kMostDepthSteps)
      throw LimitError(name() + " has too many states for the plain search of --check");
    counts = depths_by_types(system, kernel, examples,
                             options.check ? most_steps : std::min(most_steps, by_states), context);
    counts = lightsout::detail::spoilable<"depths mod K">(std::move(counts));
    if (counts) {
      untyped = kernel.starts[0];
    } else if (by_states <= most_steps) {
      counts = depths_by_states(game.puzzle, system.ring(), examples, context);
      return;
    }
    if (counts && options.check &&
        !fmpz_poly_equal(all_states(context),
                         depths_by_states(game.puzzle, system.ring(), 0, context).states))
      throw CheckError("a plain search gives other depths for " + name());
  }

  std::string name() const { return describe(game.puzzle, game.modulus); }

  double log_patterns() const {
    double sum = 0;
    for (const Residue order : kernel.orders) sum += std::log2(order);
    return sum;
  }

  std::uint64_t greatest_depth() const {
    return fmpz_poly_degree(counts->states) + untyped * (game.modulus - 1);
  }

  // Each button with no type adds any number of presses below the modulus.
  IntegerPolynomial all_states(const Context& context) const {
    const double bytes = 100 + static_cast<double>(kernel.buttons.size()) * std::log2(game.modulus);
    lightsout::detail::require_memory(context, static_cast<double>(greatest_depth()) * bytes,
                                      "the table of depths of " + name());
    IntegerPolynomial all;
    for (slong presses = untyped > 0 ? game.modulus : 0; presses-- > 0;)
      fmpz_poly_set_coeff_ui(all, presses, 1);
    fmpz_poly_pow(all, all, untyped);
    fmpz_poly_mul(all, all, counts->states);
    return all;
  }

  Board start_solved_by(const Vector& presses) const {
    const Layout& lights = game.lights.layout();
    const Board off(lights.rows(), lights.cols());
    return game.start_for(press(game, off, {game.buttons.layout(), presses}).to_vector(lights));
  }

  const Game& game;
  System system;
  Kernel kernel;
  std::optional<DepthCounts> counts;
  // The buttons that `counts` leaves out.
  std::uint64_t untyped = 0;
};

// The quiet patterns move a button's presses through a coset of the multiples of some divisor of K.
// The fewest presses are at most the mean over the patterns, which the highest coset makes
// greatest.
std::uint64_t bound_by_mean(const Kernel& kernel) {
  std::uint64_t twice = 0;
  for (std::size_t button = 0; button < kernel.buttons.size(); ++button) {
    Residue step = kernel.modulus;
    for (const Vector& generator : kernel.generators) step = std::gcd(step, generator[button]);
    twice += std::uint64_t{kernel.modulus} + step - 2;
  }
  return twice / 2;
}

// Changes one button of a shortest solution at a time, and keeps what needs no fewer presses.
void climb(const Counted& counted, double steps, WorstCase& worst, const Context& context) {
  const Game& game = counted.game;
  const GameSolver solver(game, {.minimal = true}, context);
  const double each = solver.seconds() * kStepsPerSecond;
  if (each > steps && game.modulus < 256) {
    throw LimitError(fmt::format(
        "{} has too many quiet patterns for a worst case within the effort", counted.name()));
  }
  lightsout::detail::Random random(1, 0);
  Vector best(counted.kernel.buttons.size(), game.modulus - 1);
  const double rounds = std::clamp(steps / each, 1.0, 200 * static_cast<double>(best.size()));
  for (double round = 0; round < rounds && !(round > 0 && worst.proven()); ++round) {
    Vector presses = best;
    for (std::uint64_t change = round > 0 ? random.below(3) + 1 : 0; change > 0; --change) {
      const std::size_t first = counted.kernel.starts[0];
      presses[counted.kernel.buttons[first + random.below(best.size() - first)]] =
          static_cast<Residue>(random.below(game.modulus));
    }
    const Board start = counted.start_solved_by(presses);
    const Solution solution = solver.solve(start, context);
    if (round > 0 && (!solution.proven() || context.deadline.has_passed())) return;
    lightsout::detail::report_progress(context, round / rounds);
    if (!solution.proven())
      throw LimitError(counted.name() + " has too many quiet patterns for a worst case");
    if (solution.presses < worst.presses) continue;
    best = solution.solutions[0].to_vector(game.buttons.layout());
    worst.presses = solution.presses;
    worst.start = start;
  }
}

}  // namespace

Depths depths(const Game& game, std::size_t examples, const Options& options,
              const Context& context) {
  const Counted counted(game, examples, kMostDepthSteps, options, context);
  if (!counted.counts) {
    throw LimitError(
        fmt::format("{} has too many states, and too many types of buttons, to count its depths",
                    counted.name()));
  }
  const IntegerPolynomial states = counted.all_states(context);
  Depths result;
  for (slong depth = 0; depth < states->length; ++depth)
    result.states.push_back({digits_of(states->coeffs + depth)});
  for (const Vector& presses : counted.counts->farthest)
    result.farthest.push_back(counted.start_solved_by(presses));
  return result;
}

WorstCase worst_case(const Game& game, std::optional<double> effort, const Options& options,
                     const Context& context) {
  constexpr double kUsualEffort = 120;
  const double seconds =
      effort.value_or(context.deadline.is_set() ? context.deadline.seconds / 2 : kUsualEffort);
  const double steps = std::min(seconds * kStepsPerSecond, kMostDepthSteps);
  const Counted counted(game, 1, steps, {options.method}, context);
  WorstCase worst{counted.system.nullity()};
  if (counted.counts) {
    worst.presses = worst.upper_bound = counted.greatest_depth();
    worst.start = counted.start_solved_by(counted.counts->farthest[0]);
  } else {
    worst.upper_bound = bound_by_mean(counted.kernel);
    climb(counted, steps, worst, context);
  }
  if (!options.check) return worst;
  const GameSolver solver(game, {options.method, true, true}, context);
  if (solver.solve(worst.start, context).presses != worst.presses ||
      worst.presses > bound_by_mean(counted.kernel))
    throw CheckError("a second search gives other presses for the worst case of " + counted.name());
  return worst;
}

}  // namespace lightsout::modular
