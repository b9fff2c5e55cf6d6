#include <algorithm>
#include <mutex>

#include <fmt/core.h>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/questions/detail/prepared_game.hpp>
#include <lightsout/runs/detail/sweeps/runner.hpp>
#include <lightsout/runs/solve_levels.hpp>

namespace lightsout {
namespace {

using namespace runs;
using detail::PreparedGame;

constexpr double kTaskSeconds = 1e-3;
constexpr double kAloneSeconds = 5e-3;
// Chasing takes a word's worth of boards at the price of one.
constexpr double kChasedTogether = 64;

// A game, which the first task that needs it prepares.
struct SharedGame {
  std::shared_ptr<const Game> game;
  // A rough time for one board: a guess, until it is prepared.
  std::atomic<double> seconds = 0;
  std::mutex preparing = {};
  std::optional<PreparedGame> prepared = {};
  // What stopped the preparation, and so stops each of the game's boards.
  std::exception_ptr failure = {};
};

// Consecutive boards of one game.
struct Batch {
  std::shared_ptr<SharedGame> shared;
  std::uint64_t first_number;
  std::vector<Board> starts;
  std::vector<Level> details = {};
};

// Many small boards go to a task, and a costly one runs alone.
class LevelTasks {
 public:
  LevelTasks(LevelReader& levels, const SolveOptions& options, SolutionWriter& writer,
             OutputFile& output, const RunOptions& run)
      : levels_(levels), options_(options), writer_(writer), output_(output), run_(run) {
    if (levels.fixed_game() != nullptr) require_room(*levels.fixed_game());
  }

  std::optional<Task> take() {
    const auto batches = std::make_shared<std::vector<Batch>>();
    Task task;
    // A bad board is reported only after the boards before it have been handed out.
    try {
      for (double seconds = 0, each = 0;
           !failure_ && !task.alone &&
           (seconds < kTaskSeconds || (each < kTaskSeconds && task.weight < kChasedTogether));
           seconds += each, ++task.weight) {
        if (!batches->empty() && levels_.would_wait()) break;
        std::optional<Level> next = levels_.next();
        if (!next) break;
        if (batches->empty() || batches->back().shared->game != next->game) {
          batches->push_back({shared_for(next->game), next->number, {}});
          each = batches->back().shared->seconds;
        }
        if (levels_.keeps_details()) batches->back().details.push_back(*next);
        batches->back().starts.push_back(std::move(next->start));
        task.alone = each > kAloneSeconds;
      }
    } catch (...) {
      failure_ = std::current_exception();
    }
    if (batches->empty() && failure_) std::rethrow_exception(failure_);
    if (batches->empty()) return std::nullopt;
    task.run = [this, batches](const Context& context, Rows& rows) {
      for (Batch& batch : *batches) solve(std::move(batch), context, rows);
    };
    return task;
  }

 private:
  // Chasing copies a board in and out, where the other methods for large boards work in place.
  void require_room(const Game& game) const {
    const double boards = solving_method(game.puzzle, options_.method) == Method::chase ? 4 : 1;
    game.require_room(options_.check ? boards + 4 : boards, run_.context, writer_.bytes_for(game));
  }

  std::shared_ptr<SharedGame> shared_for(const std::shared_ptr<const Game>& game) {
    if (const auto known = games_.find(game.get()); known != games_.end()) return known->second;
    // The map's entry and its solver hold the game; only the reader or a task can need it again.
    std::erase_if(games_, [](const auto& entry) {
      return entry.second.use_count() == 1 && entry.second->game.use_count() <= 2;
    });
    const auto shared = std::make_shared<SharedGame>();
    shared->game = game;
    const Puzzle& puzzle = game->puzzle;
    const bool may_search_long =
        game->only != Restriction::any
            ? puzzle.buttons() > 16
            : (options_.seeks_fewest() || options_.closest) && puzzle.buttons() > 25;
    shared->seconds =
        may_search_long
            ? 1
            : std::max(kTaskSeconds / kChasedTogether,
                       board_seconds(puzzle) + PreparedGame::plan(puzzle, options_).seconds);
    return games_[game.get()] = shared;
  }

  const PreparedGame& prepare(SharedGame& shared, const Context& context) const {
    const std::lock_guard lock(shared.preparing);
    try {
      if (!shared.prepared && !shared.failure) {
        require_room(*shared.game);
        shared.seconds = shared.prepared.emplace(shared.game, options_, context).seconds();
      }
    } catch (...) {
      shared.failure = std::current_exception();
      shared.seconds = kTaskSeconds;
    }
    if (shared.failure) std::rethrow_exception(shared.failure);
    return *shared.prepared;
  }

  // The context for some boards, less the time that they have been charged already.
  Context timed(const Context& context, double seconds_spent, std::size_t boards = 1) const {
    Context rest = context.within(run_.time_limit);
    if (!run_.time_limit) return rest;
    rest.deadline.start +=
        std::min(*run_.time_limit * static_cast<double>(boards - 1) - seconds_spent, 1e9);
    return rest;
  }

  void solve(Batch batch, const Context& context, Rows& rows) const {
    rows.offer_finished();
    const Game& game = *batch.shared->game;
    const std::size_t count = batch.starts.size();
    // The preparation counts against the first board. The boards are then answered together, and
    // each is charged an equal part of that time.
    const Deadline clock = Deadline::after(0);
    double preparing = 0;
    const PreparedGame* solver = nullptr;
    std::vector<PreparedGame::Answered> answered;
    const std::exception_ptr limit = limit_met([&] {
      solver = &prepare(*batch.shared, timed(detail::stage(context, 0, 0), 0));
      preparing = clock.elapsed();
      answered = solver->answer(std::move(batch.starts), timed(context, preparing, count));
    });
    // Where all the boards are of one game, none is left to go on with.
    if (limit && solver == nullptr && &game == levels_.fixed_game()) std::rethrow_exception(limit);
    const double each = (clock.elapsed() - preparing) / static_cast<double>(count);

    // A stop ends a long search, and takes effect once its best is written.
    const bool writes_best = !limit && options_.seeks_fewest() && game.only == Restriction::any &&
                             rows.sink && solver->seconds() > kAloneSeconds;
    const StopToken::ExitDelay delay(writes_best ? context.stop : nullptr);
    for (std::size_t i = 0; i < count; ++i) {
      const std::uint64_t number = batch.first_number + i;
      rows.offer_finished();
      Solution solution;
      const auto complete = [&] {
        solution = run_.time_limit
                       ? solver->complete(std::move(answered[i]),
                                          timed(context, each + (i == 0 ? preparing : 0)))
                       : solver->complete(std::move(answered[i]), context);
      };
      if (const std::exception_ptr met = limit ? limit : limit_met(std::cref(complete))) {
        note_limit(rows, met, fmt::format("board {}", number), "has no result");
        continue;
      }
      note_gaps(number, solution, rows);
      writer_.write(number, game, batch.details.empty() ? nullptr : &batch.details[i], solution,
                    rows);
    }
    if (!detail::is_stopped(context)) return;
    rows.drain(1);
    if (writes_best) output_.finish(Status::stopped);
    throw Cancelled();
  }

  void note_gaps(std::uint64_t number, const Solution& solution, Rows& rows) const {
    const Shortest& shortest = solution.shortest;
    if (!solution.solvable()) rows.note(Status::answer_is_no);
    if (!solution.solvable() && !solution.closest) return;
    if (solution.closest && !solution.closest->proven)
      rows.note(Status::limit,
                fmt::format("board {}: {}", number, describe_bounds(*solution.closest)));
    if (options_.seeks_fewest() && !shortest.proven) {
      rows.note(Status::limit, fmt::format("board {}: {}", number, describe_bounds(shortest)));
    } else if (options_.all && solution.ending != Solution::Ending::finished) {
      rows.note(Status::limit,
                fmt::format("board {}: there may be more shortest solutions", number));
    }
    if (!solution.has_more) return;
    rows.note(
        options_.limit ? Status::done : Status::limit,
        fmt::format("board {} has more than {}; --limit sets how many are listed", number,
                    counted(shortest.solutions.size(), "shortest solution", "shortest solutions")));
  }

  LevelReader& levels_;
  const SolveOptions& options_;
  SolutionWriter& writer_;
  OutputFile& output_;
  const RunOptions& run_;
  std::map<const Game*, std::shared_ptr<SharedGame>> games_;
  std::exception_ptr failure_;
};

}  // namespace

Status solve_levels(LevelReader& levels, const SolveOptions& options, SolutionWriter& writer,
                    Output& output, const RunOptions& run) {
  const RunOptions settled = settle(run, {});
  LevelTasks tasks(levels, options, writer, OutputFile::of(output), settled);
  const Stage stage{levels.has_file() ? Stage::kStream : 1, 1,
                    [&](Span /*span*/) { return tasks.take(); }};
  return run_into({stage}, output, settled);
}

}  // namespace lightsout
