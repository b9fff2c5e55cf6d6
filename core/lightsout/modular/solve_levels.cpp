#include <mutex>

#include <fmt/core.h>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/wording.hpp>
#include <lightsout/modular/levels.hpp>
#include <lightsout/runs/detail/store/output_file.hpp>
#include <lightsout/runs/detail/sweeps/runner.hpp>

namespace lightsout::modular {

namespace {

using runs::limit_met, runs::note_limit, runs::Span, runs::Stage, runs::Task;

constexpr double kTaskSeconds = 2e-3;
constexpr double kAloneSeconds = 2e-2;

// A game's solver, which the first board that needs it makes.
struct SharedSolver {
  std::shared_ptr<const Game> game;
  // A rough time for one board. Until the solver is made, it is a guess that covers that too.
  std::atomic<double> seconds = 0;
  std::mutex making = {};
  std::optional<GameSolver> solver = {};
  std::exception_ptr failure = {};
};

class LevelTasks {
 public:
  LevelTasks(LevelReader& levels, const SolveOptions& options, const SolutionWriter& write,
             runs::OutputFile& output, const RunOptions& run)
      : levels_(levels), options_(options), write_(write), output_(output), run_(run) {}

  // Many small boards go to a task, and a costly one runs alone.
  std::optional<Task> take() {
    const auto boards =
        std::make_shared<std::vector<std::pair<std::shared_ptr<SharedSolver>, Level>>>();
    double seconds = 0;
    // A bad board is reported only after the boards before it have been handed out.
    try {
      while (!failure_ && seconds < kTaskSeconds && (boards->empty() || !levels_.would_wait())) {
        std::optional<Level> level = levels_.next();
        if (!level) break;
        std::shared_ptr<SharedSolver> shared = shared_for(level->game);
        seconds += shared->seconds;
        boards->emplace_back(std::move(shared), std::move(*level));
      }
    } catch (...) {
      failure_ = std::current_exception();
    }
    if (boards->empty() && failure_) std::rethrow_exception(failure_);
    if (boards->empty()) return std::nullopt;
    const auto solve_all = [this, boards](const Context& context, runs::Rows& rows) {
      for (const auto& [shared, level] : *boards) solve(*shared, level, context, rows);
    };
    return Task{solve_all, static_cast<double>(boards->size()), seconds > kAloneSeconds};
  }

 private:
  std::shared_ptr<SharedSolver> shared_for(const std::shared_ptr<const Game>& game) {
    if (const auto known = solvers_.find(game.get()); known != solvers_.end()) return known->second;
    // Only the reader or a task can need a game again.
    std::erase_if(solvers_, [](const auto& entry) { return entry.second->game.use_count() == 1; });
    const auto shared = std::make_shared<SharedSolver>();
    shared->game = game;
    shared->seconds =
        options_.seeks_fewest() ? 1 : 2e-6 * static_cast<double>(game->puzzle.buttons() + 1);
    return solvers_[game.get()] = shared;
  }

  const GameSolver& solver_of(SharedSolver& shared, const Context& context) const {
    const std::lock_guard lock(shared.making);
    try {
      if (!shared.solver && !shared.failure)
        shared.seconds = shared.solver.emplace(*shared.game, options_, context).seconds();
    } catch (...) {
      shared.failure = std::current_exception();
    }
    if (shared.failure) std::rethrow_exception(shared.failure);
    return *shared.solver;
  }

  void solve(SharedSolver& shared, const Level& level, const Context& context,
             runs::Rows& rows) const {
    rows.offer_finished();
    const Context timed = context.within(run_.time_limit);
    const auto name = [&] { return fmt::format("board {}", level.number); };
    const GameSolver* solver = nullptr;
    if (const std::exception_ptr limit = limit_met([&] { solver = &solver_of(shared, timed); })) {
      // Where all the boards are of one game, none is left to go on with.
      if (level.game.get() == levels_.fixed_game()) std::rethrow_exception(limit);
      return note_limit(rows, limit, name(), "has no result");
    }
    // A stop ends a long search, and takes effect once its best is written.
    const bool writes_best =
        options_.seeks_fewest() && rows.sink && solver->seconds() > kAloneSeconds;
    const StopToken::ExitDelay delay(writes_best ? context.stop : nullptr);
    Solution solution;
    if (const std::exception_ptr limit =
            limit_met([&] { solution = solver->solve(level.start, timed); }))
      return note_limit(rows, limit, name(), "has no result");
    if (!solution.solvable()) {
      rows.note(Status::answer_is_no);
    } else if (options_.seeks_fewest() && !solution.proven()) {
      rows.note(Status::limit, name() + ": " + describe_bounds(solution));
    } else if (options_.all && !solution.finished) {
      rows.note(Status::limit, name() + ": there may be more shortest solutions");
    } else if (solution.has_more) {
      rows.note(options_.limit ? Status::done : Status::limit,
                fmt::format(
                    "{} has more than {}; --limit sets how many are listed", name(),
                    counted(solution.solutions.size(), "shortest solution", "shortest solutions")));
    }
    write_(level.number, *level.game, solution, rows);
    if (!lightsout::detail::is_stopped(context)) return;
    rows.drain(1);
    if (writes_best) output_.finish(Status::stopped);
    throw Cancelled();
  }

  LevelReader& levels_;
  const SolveOptions& options_;
  const SolutionWriter& write_;
  runs::OutputFile& output_;
  const RunOptions& run_;
  std::map<const Game*, std::shared_ptr<SharedSolver>> solvers_;
  std::exception_ptr failure_;
};

}  // namespace

Status solve_levels(LevelReader& levels, const SolveOptions& options, const SolutionWriter& write,
                    Output& output, const RunOptions& run) {
  const RunOptions settled = runs::settle(run, {});
  LevelTasks tasks(levels, options, write, runs::OutputFile::of(output), settled);
  const Stage stage{levels.has_file() ? Stage::kStream : 1, 1,
                    [&](Span /*span*/) { return tasks.take(); }};
  return runs::run_into({stage}, output, settled);
}

}  // namespace lightsout::modular
