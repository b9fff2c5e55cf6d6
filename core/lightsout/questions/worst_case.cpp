#include <cmath>

#include <fmt/core.h>

#include <lightsout/minimal/minimizer.hpp>
#include <lightsout/modular/depths.hpp>
#include <lightsout/modular/nearest.hpp>
#include <lightsout/modular/ring.hpp>
#include <lightsout/puzzle/detail/effects.hpp>
#include <lightsout/puzzle/replay.hpp>
#include <lightsout/questions/detail/checks.hpp>
#include <lightsout/questions/solving.hpp>
#include <lightsout/questions/states.hpp>
#include <lightsout/reach/orbits.hpp>
#include <lightsout/solve/solver.hpp>
#include <lightsout/worst/detail/covering.hpp>
#include <lightsout/worst/detail/nearest.hpp>

namespace lightsout {
namespace {

using detail::require_check;

constexpr double kDefaultEffort = 120;
constexpr double kLongestCheck = 1800;

// For where no quiet pattern is known. Buttons that change the most lights, and share none, make a
// board that no fewer presses solve.
WorstCase coarse_worst_case(const Game& game, std::uint64_t nullity, std::uint64_t upper_bound,
                            Ending ending) {
  std::size_t most = 1;
  std::uint64_t presses = 0;
  std::vector<Residue> change(game.puzzle.lights());
  detail::for_each_effect_mod(game.puzzle, game.modulus, [&](std::size_t /*button*/, auto effects) {
    if (effects.size() > most) most = effects.size(), presses = 0, std::ranges::fill(change, 0);
    const auto is_taken = [&](const Effect& effect) { return change[effect.light] != 0; };
    if (effects.size() < most || std::ranges::any_of(effects, is_taken)) return;
    for (const auto& [light, amount] : effects) change[light] = static_cast<Residue>(amount);
    ++presses;
  });
  return {{presses, upper_bound},
          nullity,
          game.with_target(game.lights.layout().from_residues(change)),
          presses == upper_bound ? Ending::finished : ending};
}

// That takes a second or so, which is all that a search may add once it is stopped.
bool has_coarse_worst_case(const Game& game) { return game.puzzle.buttons() <= 20'000'000; }

Ending ending_by(const Context& context) {
  return context.deadline.has_passed() ? Ending::timed_out : Ending::stopped;
}

// Most puzzles never need their exact search, so it is made at its first use.
template <class T>
class Lazy {
 public:
  explicit Lazy(std::function<T()> make) : make_(std::move(make)) {}

  const T* operator->() { return &(value_ ? *value_ : value_.emplace(make_())); }

 private:
  std::function<T()> make_;
  std::optional<T> value_;
};

// A search that was ended early proves no minimum.
void require_finished(bool finished) {
  if (!finished) throw Cancelled();
}

class WorstSearch {
 public:
  WorstSearch(const Game& game, const WorstOptions& options, const Context& context)
      : game_(game),
        puzzle_(game.puzzle),
        options_(options),
        context_(context),
        preparing_(detail::stage(context, 0, 0)) {
    worst_.nullity = nullity(puzzle_, Options{options.method, options.check}, preparing_);
  }

  WorstCase most_presses() && {
    if (game_.only != Restriction::any ||
        (worst_.nullity == 0 && (options_.board || options_.check))) {
      Farthest farthest = farthest_states(game_, 1, {options_.method, options_.check}, context_);
      if (options_.board) worst_.start = std::move(farthest.states[0]);
      return exactly(farthest.presses);
    }
    if (worst_.nullity == 0) return exactly(puzzle_.buttons());
    const auto coarse = [&](Ending ending) {
      game_.require_room(34, context_);
      return coarse_worst_case(game_, worst_.nullity, puzzle_.buttons() - worst_.nullity, ending);
    };
    // Finding the quiet patterns and sorting their columns is work too.
    const double preparing = 1e-9 * static_cast<double>(worst_.nullity * puzzle_.buttons());
    if (preparing > std::max(0.5, options_.effort.value_or(INFINITY)))
      return coarse(Ending::out_of_reach);
    detail::announce("finding the types of " + describe(puzzle_), preparing, context_);
    try {
      return by_covering();
    } catch (const Cancelled&) {
      if (!has_coarse_worst_case(game_)) throw;
      return coarse(ending_by(context_));
    }
  }

  WorstCase by_covering() {
    const Layout& buttons = game_.buttons.layout();
    const Method method = solving_method(puzzle_, options_.method);
    Lazy<Minimizer> minimizer([&] { return Minimizer(puzzle_, {}, method, preparing_); });
    Lazy<Minimizer> second([&] {
      return Minimizer(puzzle_, {.use_symmetry = false}, second_solving_method(puzzle_, method),
                       preparing_);
    });
    const auto shorten = [&](Lazy<Minimizer>& search, const BitVector& presses,
                             const Context& context) {
      // One checkpoint cannot tell the searches of several boards apart.
      Context unsaved = context;
      unsaved.checkpoint = nullptr;
      const Shortest shortest = search->shorten(buttons.to_board(presses), unsaved);
      require_finished(shortest.proven);
      return buttons.to_vector(shortest.solutions[0].bits());
    };
    detail::CoveringJob job{
        .basis = quiet_patterns(puzzle_, Options{method, options_.check}, preparing_),
        .lightest = [&](const BitVector& presses,
                        const Context& context) { return shorten(minimizer, presses, context); },
        .lightest_seconds = [&] { return minimizer->seconds(); },
        .known_hard = [&]() -> std::optional<BitVector> {
          const auto all_on =
              Solver(puzzle_, method, preparing_).solve(game_.lights.layout().all_on(), preparing_);
          if (!all_on.solvable) return std::nullopt;
          return buttons.to_vector(all_on.board);
        },
        // A square's symmetries shorten that search.
        .known_hard_seconds =
            [&] {
              const bool is_square = puzzle_.grid() != nullptr &&
                                     puzzle_.grid()->rule.kind() == Rule::Kind::plus &&
                                     buttons.rows() == buttons.cols() && !buttons.has_holes();
              return minimizer->seconds() / (is_square ? 16 : 1);
            }};
    if (options_.check && second->seconds() > kLongestCheck)
      throw LimitError(
          worded("`check`: no second search of {} is within reach", describe(puzzle_)));
    const BitVector presses =
        search(std::move(job), [&](const BitVector& found, const Context& context) {
          return shorten(second, found, context).count();
        });
    if (options_.board)
      worst_.start = game_.with_target(effect_of(puzzle_, buttons.to_board(presses)));
    return std::move(worst_);
  }

  WorstCase most_lights_left() && {
    if (game_.only != Restriction::any) {
      const Orbits orbits(puzzle_, game_.target_board().bits(), game_.only, context_);
      require_check(!options_.check || orbits.holds(context_), puzzle_,
                    "a second search finds other orbits");
      const Orbit hardest = orbits.hardest();
      if (options_.board) worst_.start = hardest.state;
      return exactly(hardest.lights_left);
    }
    if (options_.board) game_.require_room(2, context_);
    if (puzzle_.lights() + worst_.nullity == puzzle_.buttons()) {
      if (options_.board) worst_.start = game_.target_board();
      return exactly(0);
    }
    const auto changes = detail::ReducedChanges::of(puzzle_, worst_.nullity, preparing_);
    const auto as_lights = [&](const BitVector& positions) {
      BitVector lights(puzzle_.lights());
      for (std::size_t i = 0; i < positions.size(); ++i)
        lights.set(changes.lights[i], positions.get(i));
      return lights;
    };
    Lazy<LeastWeight> least([&] { return LeastWeight(changes.basis, {}, {}, preparing_); });
    Lazy<detail::NearestSearch> nearest(
        [&] { return detail::NearestSearch(puzzle_, worst_.nullity, preparing_); });
    const auto lightest = [&](const BitVector& positions, Context context) {
      context.checkpoint = nullptr;
      Minimum minimum = least->find(positions, context);
      require_finished(minimum.proven);
      return std::move(minimum.vectors[0]);
    };
    const auto fewest_left = [&](const BitVector& found, Context context) {
      context.checkpoint = nullptr;
      const Minimum minimum = nearest->find(as_lights(found), context);
      detail::report_progress(context, 0);
      if (!minimum.proven)
        throw LimitError(
            worded("`check`: no second search of {} is within reach", describe(puzzle_)));
      return minimum.weight;
    };
    const BitVector wrong = search({.basis = changes.basis,
                                    .lightest = lightest,
                                    .lightest_seconds = [&] { return least->seconds(); }},
                                   fewest_left);
    if (options_.board)
      worst_.start = game_.with_target(game_.lights.layout().to_board(as_lights(wrong)));
    return std::move(worst_);
  }

 private:
  WorstCase exactly(std::uint64_t value) {
    worst_.lower_bound = worst_.upper_bound = value;
    worst_.proven = true;
    return std::move(worst_);
  }

  // Sets the bounds, and returns the lightest vector of the hardest coset.
  BitVector search(
      detail::CoveringJob job,
      const std::function<std::uint64_t(const BitVector&, const Context&)>& second_minimum) {
    const bool is_timed = context_.deadline.is_set();
    job.effort = options_.effort.value_or(is_timed ? INFINITY : kDefaultEffort);
    if (context_.announce && !is_timed && job.effort > 10) {
      job.before_long_work = [&](std::uint64_t lower, std::uint64_t upper) {
        context_.announce(
            worded("the worst case of {} lies from {} to {}, and narrowing that may run long; "
                   "`time-limit` or `effort` sets a bound",
                   describe(puzzle_), lower, upper));
      };
    }
    if (options_.check) {
      job.check_vector = [&](const BitVector& found, const Context& context) {
        require_check(second_minimum(found, context) == found.count(), puzzle_,
                      "a second search finds the hardest board easier");
      };
      job.check_bound = [&](bool holds) {
        require_check(holds, puzzle_, "a plain search does not confirm the upper bound");
      };
    }
    detail::Covering covering = detail::cover(job, context_);
    worst_.lower_bound = covering.hardest.count();
    worst_.upper_bound = covering.upper_bound;
    worst_.proven = worst_.lower_bound == worst_.upper_bound;
    using enum Ending;
    worst_.ending = worst_.proven            ? finished
                    : covering.was_cancelled ? ending_by(context_)
                                             : out_of_reach;
    return std::move(covering.hardest);
  }

  const Game& game_;
  const Puzzle& puzzle_;
  const WorstOptions& options_;
  const Context& context_;
  const Context preparing_;
  WorstCase worst_;
};

WorstCase worst_mod_k(const Game& game, const WorstOptions& options, const Context& context) {
  if constexpr (modular::kHasFlint) {
    const double effort = options.effort.value_or(
        context.deadline.is_set() ? context.deadline.seconds / 2 : kDefaultEffort);
    const std::uint64_t dimension = nullity(game, {}, detail::stage(context, 0, 0));
    modular::HardestPresses found{dimension, {0, game.puzzle.buttons() * (game.modulus - 1)}};
    Ending ending = Ending::out_of_reach;
    try {
      found = modular::find_hardest(game, effort, options.method, context);
    } catch (const Cancelled&) {
      if (!has_coarse_worst_case(game)) throw;
    }
    if (context.deadline.has_passed() || detail::is_stopped(context)) ending = ending_by(context);
    if (found.presses.rows() == 0)
      return coarse_worst_case(game, dimension, found.bounds.upper_bound, ending);
    WorstCase worst{found.bounds, dimension, game.with_target(effect_of(game, found.presses))};
    if (!worst.proven) worst.ending = ending;
    if (!options.check) return worst;
    const Solution solution =
        GameSolver(game, {options.method, true, true}, context).solve(worst.start, context);
    require_check(solution.shortest.presses == worst.lower_bound, game,
                  "a second search gives the hardest board other presses");
    return worst;
  }
  modular::refuse_without_flint("the worst case mod K");
}

WorstCase most_lights_left_mod_k(const Game& game, const WorstOptions& options,
                                 const Context& context) {
  const modular::System system(game.puzzle, modular::Ring(game.modulus), options.method, context);
  const modular::Nearest nearest(system, context);
  const auto [change, bounds] = nearest.farthest(context);
  if (options.check) {
    const Bounds again = nearest.find(change, context).bounds;
    require_check(
        again.lower_bound <= bounds.upper_bound && again.upper_bound >= bounds.upper_bound, game,
        "a second search leaves another number of lights");
  }
  return {bounds, system.nullity(), game.with_target(game.lights.layout().from_residues(change))};
}

}  // namespace

WorstCase worst_case(const Game& game, const WorstOptions& options, const Context& context) {
  if (options.effort && (std::isnan(*options.effort) || *options.effort < 0))
    throw InputError("the effort must be a time of 0 seconds or more");
  detail::require_playable(game);
  if (game.modulus > 2 && options.closest) return most_lights_left_mod_k(game, options, context);
  if (game.modulus > 2) return worst_mod_k(game, options, context);
  WorstSearch search(game, options, context);
  return options.closest ? std::move(search).most_lights_left() : std::move(search).most_presses();
}

}  // namespace lightsout
