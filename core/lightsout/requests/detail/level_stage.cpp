#include <algorithm>
#include <atomic>
#include <cstdint>
#include <exception>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/questions/detail/prepared_game.hpp>
#include <lightsout/requests/detail/job.hpp>
#include <lightsout/runs/runner.hpp>

namespace lightsout::requests {
namespace {

using namespace runs;
using detail::PreparedGame;

constexpr double kTaskSeconds = 1e-3;
constexpr double kAloneSeconds = 5e-3;
// Chasing takes a word's worth of boards at the price of one.
constexpr double kChasedTogether = 64;
// More would leave the cache between reading and writing.
constexpr double kMostTaskBoards = 256;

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
  std::vector<Level> levels = {};
};

// Many small boards go to a task, and a costly one runs alone.
class LevelTasks {
 public:
  LevelTasks(LevelReader& levels, const SolveOptions& options, SolutionTaker taker,
             const RunOptions& run)
      : levels_(levels), options_(options), taker_(std::move(taker)), run_(run) {
    if (levels.fixed_game() != nullptr) require_room(*levels.fixed_game());
  }

  std::optional<Task> take() {
    const auto batches = std::make_shared<std::vector<Batch>>();
    Task task;
    double seconds = 0;
    double each = 0;
    const auto add_next = [&] {
      const bool is_full =
          task.alone || task.weight >= kMostTaskBoards ||
          (seconds >= kTaskSeconds && (each >= kTaskSeconds || task.weight >= kChasedTogether));
      std::optional<Level> next = is_full ? std::nullopt : levels_.next();
      if (!next) return false;
      if (batches->empty() || batches->back().shared->game != next->game) {
        batches->push_back({shared_for(next->game)});
        each = batches->back().shared->seconds;
      }
      // Threads would contend for the count of a shared game, so the batch holds it for all.
      if (!levels_.keeps_details()) next->game.reset();
      batches->back().levels.push_back(std::move(*next));
      task.alone = each > kAloneSeconds;
      seconds += each, ++task.weight;
      return true;
    };
    if (batcher_.gather(levels_, add_next) == 0) return std::nullopt;
    task.run = [this, batches](const Context& context, Rows& rows) {
      for (Batch& batch : *batches) solve(std::move(batch), context, rows);
    };
    return task;
  }

 private:
  // Chasing copies a board in and out, where the other methods for large boards work in place.
  void require_room(const Game& game) const {
    const double boards =
        PreparedGame::plan(game.puzzle, game.modulus, {options_.method}).method == Method::chase
            ? 4
            : 1;
    game.require_room(options_.check ? boards + 4 : boards, run_.context, taker_.bytes_for(game));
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
    const bool may_search_long = game->only != Restriction::any
                                     ? puzzle.buttons() > 16
                                     : (options_.seeks_fewest() || options_.closest) &&
                                           (puzzle.buttons() > 25 || game->modulus > 2);
    shared->seconds =
        may_search_long ? 1
                        : std::max(kTaskSeconds / kChasedTogether,
                                   board_seconds(puzzle) +
                                       PreparedGame::plan(puzzle, game->modulus, options_).seconds);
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
    const std::size_t count = batch.levels.size();
    std::vector<Board> starts;
    starts.reserve(count);
    for (Level& level : batch.levels)
      starts.push_back(levels_.keeps_details() ? Board(level.start) : std::move(level.start));
    // The preparation counts against the first board. The boards are then answered together, and
    // each is charged an equal part of that time.
    const Deadline clock = Deadline::after(0);
    double preparing = 0;
    const PreparedGame* solver = nullptr;
    std::vector<PreparedGame::Answered> answered;
    const std::exception_ptr limit = limit_met([&] {
      solver = &prepare(*batch.shared, timed(detail::stage(context, 0, 0), 0));
      preparing = clock.elapsed();
      answered = solver->answer(std::move(starts), timed(context, preparing, count));
    });
    // Where all the boards are of one game, none is left to go on with.
    if (limit && solver == nullptr && &game == levels_.fixed_game()) std::rethrow_exception(limit);
    const double each = (clock.elapsed() - preparing) / static_cast<double>(count);

    // A stop ends a long search, and takes effect once its best is written.
    const bool writes_best =
        !limit && game.only == Restriction::any && rows.sink &&
        (options_.closest || (options_.seeks_fewest() && solver->seconds() > kAloneSeconds));
    const StopToken::ExitDelay delay(writes_best ? context.stop : nullptr);
    for (std::size_t i = 0; i < count; ++i) {
      const std::uint64_t number = batch.levels[i].number;
      rows.offer_finished();
      Solution solution;
      const auto complete = [&] {
        solution = run_.time_limit
                       ? solver->complete(std::move(answered[i]),
                                          timed(context, each + (i == 0 ? preparing : 0)))
                       : solver->complete(std::move(answered[i]), context);
      };
      if (const std::exception_ptr met = limit ? limit : limit_met(std::cref(complete))) {
        taker_.note_missing(rows);
        note_limit(rows, met, fmt::format("board {}", number), "has no result");
        continue;
      }
      taker_.take(game, batch.levels[i], solution, rows);
    }
    if (!detail::is_stopped(context)) return;
    rows.drain(1);
    if (writes_best) taker_.finish_on_stop();
    throw Cancelled();
  }

  LevelReader& levels_;
  SolveOptions options_;
  SolutionTaker taker_;
  const RunOptions& run_;
  std::map<const Game*, std::shared_ptr<SharedGame>> games_;
  Batcher batcher_;
};

}  // namespace

Stage level_stage(LevelReader& levels, const SolveOptions& options, SolutionTaker taker,
                  const RunOptions& run) {
  const auto tasks = std::make_shared<LevelTasks>(levels, options, std::move(taker), run);
  return {levels.has_file() ? Stage::kStream : 1, 1,
          [tasks](Span /*span*/) { return tasks->take(); }};
}

}  // namespace lightsout::requests
