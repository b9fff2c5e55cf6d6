#include <algorithm>
#include <atomic>
#include <cmath>
#include <optional>
#include <string>
#include <utility>

#include <lightsout/base/context.hpp>
#include <lightsout/base/detail/seam.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/minimal/detail/table_search.hpp>
#include <lightsout/modular/coset.hpp>
#include <lightsout/questions/detail/checks.hpp>
#include <lightsout/questions/detail/prepared_game.hpp>
#include <lightsout/solve/solver.hpp>

namespace lightsout::detail {
namespace {

// Another engine where the nullity or the rank allows one; otherwise the same with the symmetries
// switched.
SearchOptions second_search(SearchOptions options, std::uint64_t nullity, std::uint64_t rank) {
  if (nullity <= 24) {
    options.search =
        options.search == Search::gray || (options.search == Search::automatic && nullity < 12)
            ? Search::walsh
            : Search::gray;
  } else if (nullity <= 36) {
    options.search = options.search == Search::walsh ? Search::automatic : Search::walsh;
  } else if (rank <= kMostStateBits) {
    options.search = options.search == Search::sets ? Search::states : Search::sets;
  }
  options.use_symmetry = !options.use_symmetry;
  return options;
}

class TwoStateEngine : public GameEngine {
 public:
  TwoStateEngine(const Puzzle& puzzle, Method method, const Context& context)
      : puzzle_(puzzle), solver_(puzzle, method, context), seconds_(board_seconds(puzzle)) {}

  Method method() const override { return solver_.method(); }
  std::uint64_t nullity() const override { return solver_.nullity(); }
  double seconds() const override { return seconds_; }

  std::vector<Answer> solve_all(std::vector<Board> changes, const Context& context) const override {
    std::vector<BitMatrix> packed;
    packed.reserve(changes.size());
    for (Board& change : changes) packed.push_back(std::move(change).bits());
    std::vector<Answer> answers;
    answers.reserve(changes.size());
    for (auto& [solvable, board] : solver_.solve_all(std::move(packed), context))
      answers.push_back({solvable, std::move(board)});
    return answers;
  }

  void prepare_search(const SolveOptions& options, const Context& context) override {
    // Left to itself, `auto` might find the quiet patterns by the method that is to check them.
    const Method for_patterns = options.check ? method() : options.method;
    const bool is_nearly_free = nullity() <= 20 && puzzle_.buttons() <= 10'000;
    if (!options.seeks_fewest() && !is_nearly_free)
      return prepare_moment(options, for_patterns, context);
    effort_ = Effort::whole;
    const double search =
        minimizer_.emplace(puzzle_, options.search, for_patterns, context).seconds();
    seconds_ += std::isfinite(search) ? search : 10;
    is_checked_ = options.check;
    announces_late_ = options.search.search == Search::automatic && fits(Method::formula, puzzle_);
    if (!announces_late_) announce_search(context);
  }

  void prepare_check_of(const GameEngine& first, const SolveOptions& options,
                        const Context& context) override {
    effort_ = first.effort();
    minimizer_.emplace(
        puzzle_,
        effort_ == Effort::brief
            ? SearchOptions{.use_symmetry = false, .most_seconds = moment(options)}
            : second_search(options.search, nullity(), puzzle_.buttons() - nullity()),
        method(), context);
  }

 private:
  // It is counted in estimated work, not by the clock, so that every run gives one result.
  double moment(const SolveOptions& options) const {
    return std::min(
        {2e-3 + 1e-6 * static_cast<double>(puzzle_.buttons()), 0.5, options.search.most_seconds});
  }

  void prepare_moment(const SolveOptions& options, Method for_patterns, const Context& context) {
    constexpr std::size_t kMostButtons = 1 << 20;
    constexpr double kMostBasisBytes = 16 << 20;
    if (puzzle_.buttons() > kMostButtons || fits(Method::formula, puzzle_)) return;
    // The quiet patterns take about as long again as the solver did.
    constexpr double kMostPlanSeconds = 1;
    if (plan_solving(puzzle_, method()).seconds > kMostPlanSeconds) return;
    const double seconds = moment(options);
    const double bytes =
        matrix_bytes(static_cast<double>(nullity()), static_cast<double>(puzzle_.buttons()));
    if (seconds <= 0 || bytes > kMostBasisBytes || !fits_in_memory(context, 8 * bytes)) return;
    effort_ = Effort::brief;
    minimizer_.emplace(puzzle_, SearchOptions{.most_seconds = seconds}, for_patterns, context);
    seconds_ += std::min(minimizer_->seconds(), seconds / 4);
  }

  void announce_search(const Context& context) const {
    const double search = minimizer_->seconds();
    if (!std::isfinite(search) || search < kLongSeconds / 2) return;
    const std::string job = "proving the fewest presses for " + describe(puzzle_);
    const double processes = context.checkpoint != nullptr ? context.checkpoint->processes() : 1;
    if (!context.deadline.is_set())
      require_time(search / thread_count(context) / processes,
                   worded("without `time-limit`, {}", job));
    announce(job, is_checked_ ? 2 * search : search, context);
  }

  Shortest search(const Board& solution, const Context& context) const override {
    if (announces_late_ && !row_col_is_settled(solution.bits()))
      announce_search(context), announces_late_ = false;
    // A moment's work is not worth storing or dividing.
    Context searching = context;
    if (effort_ == Effort::brief) searching.checkpoint = nullptr;
    return minimizer_->shorten(solution.bits(), searching);
  }

  bool is_within_reach() const override { return std::isfinite(minimizer_->seconds()); }

  std::uint64_t least_presses(std::uint64_t changed_lights) const override {
    return presses_at_least(puzzle_, changed_lights);
  }

  const Puzzle& puzzle_;
  Solver solver_;
  double seconds_;
  std::optional<Minimizer> minimizer_;
  bool is_checked_ = false;
  // Set while a row-col search is not announced, since its first boards may need none.
  mutable std::atomic<bool> announces_late_ = false;
};

class ModularEngine : public GameEngine {
 public:
  ModularEngine(const Game& game, const modular::Ring& ring, Method method, const Context& context)
      : game_(game),
        method_(modular::eliminating_method(method, ring)),
        system_(game.puzzle, ring, method, context),
        nullity_(spoilable<"dimension mod K">(system_.nullity(), method_)) {}

  Method method() const override { return method_; }
  std::uint64_t nullity() const override { return nullity_; }
  double seconds() const override {
    return system_.board_seconds() + (minimizer_ ? minimizer_->seconds() : 0);
  }

  std::vector<Answer> solve_all(std::vector<Board> changes,
                                const Context& /*context*/) const override {
    std::vector<Answer> answers;
    answers.reserve(changes.size());
    for (const Board& change : changes) {
      const auto [solvable, cells] = system_.solve(game_.lights.layout().to_residues(change));
      const Layout& layout = (solvable ? game_.buttons : game_.lights).layout();
      answers.push_back({solvable, spoilable<"answer mod K">(layout.from_residues(cells))});
    }
    return answers;
  }

  void prepare_search(const SolveOptions& options, const Context& context) override {
    if (!options.seeks_fewest() &&
        (game_.puzzle.buttons() > 10'000 || options.search.most_seconds <= 0))
      return;
    effort_ = options.seeks_fewest() ? Effort::whole : Effort::brief;
    minimizer_.emplace(system_, game_.buttons.layout(), options.search.keep, options.seeks_fewest(),
                       context);
  }

  void prepare_check_of(const GameEngine& /*first*/, const SolveOptions& options,
                        const Context& context) override {
    prepare_search(options, context);
  }

 private:
  Shortest search(const Board& solution, const Context& context) const override {
    return minimizer_->shorten(game_.buttons.layout().to_residues(solution), context);
  }

  bool is_within_reach() const override { return minimizer_->is_within_reach(); }

  std::uint64_t least_presses(std::uint64_t changed_lights) const override {
    return changed_lights > 0 ? 1 : 0;
  }

  const Game& game_;
  Method method_;
  modular::System system_;
  std::uint64_t nullity_;
  std::optional<modular::Minimizer> minimizer_;
};

}  // namespace

Plan GameEngine::plan(const Puzzle& puzzle, Residue modulus, Method method) {
  if (modulus == 2) return plan_solving(puzzle, method);
  const modular::Ring ring(modulus);
  return modular::plan_elimination(puzzle, ring, modular::eliminating_method(method, ring));
}

Method GameEngine::second_method(const Puzzle& puzzle, Residue modulus, Method first) {
  if (modulus == 2) return second_solving_method(puzzle, first);
  return first == Method::dense ? Method::chase : Method::dense;
}

std::unique_ptr<GameEngine> GameEngine::of(const Game& game, Method method, bool is_for_check,
                                           const Context& context) {
  if (game.modulus == 2) return std::make_unique<TwoStateEngine>(game.puzzle, method, context);
  using enum modular::Elimination;
  return std::make_unique<ModularEngine>(
      game, modular::Ring(game.modulus, is_for_check ? plain : fastest), method, context);
}

Shortest GameEngine::shorten(Board solution, std::uint64_t changed_lights,
                             const Context& context) const {
  if (searches()) return search(solution, context);
  Shortest shortest{.solutions = {}, .presses = solution.sum(), .complete = nullity() == 0};
  shortest.lower_bound = shortest.complete ? shortest.presses : least_presses(changed_lights);
  shortest.proven = shortest.lower_bound == shortest.presses;
  shortest.solutions.push_back(std::move(solution));
  return shortest;
}

Ending GameEngine::ending(const Context& context) const {
  if (effort_ != Effort::whole) return Ending::not_asked;
  if (context.deadline.has_passed()) return Ending::timed_out;
  return is_stopped(context) || is_within_reach() ? Ending::stopped : Ending::out_of_reach;
}

}  // namespace lightsout::detail
