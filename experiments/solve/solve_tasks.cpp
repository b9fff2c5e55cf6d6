#include "experiments/solve/solve_tasks.hpp"

#include <algorithm>
#include <chrono>

#include <fmt/core.h>

#include <lightsout/io/numbers.hpp>
#include <lightsout/solve/verify.hpp>

#include "experiments/cli/announce.hpp"
#include "experiments/cli/check.hpp"
#include "experiments/cli/interrupt.hpp"
#include "experiments/output/status.hpp"

namespace lightsout::cli {
namespace {

constexpr std::uint64_t kMostListed = 1'000'000;
constexpr double kTaskSeconds = 1e-3;
constexpr double kAloneSeconds = 5e-3;

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

bool steps_replay(const Puzzle& puzzle, const Steps& steps, const Board& change, bool solvable) {
  Board left = effect_of(puzzle, steps.first.presses);
  left ^= change;
  Board bottom_row(left.rows(), left.cols());
  bottom_row.set_row(left.rows() - 1, steps.first.leftover);
  return left == bottom_row &&
         (steps.second ? effect_of(puzzle, *steps.second) == left : !solvable);
}

}  // namespace

SolveTasks::SolveTasks(const Arguments& arguments, const Resources& resources, Cases& cases,
                       Report& report)
    : resources_(resources),
      cases_(cases),
      report_(report),
      request_(arguments),
      steps_(arguments.has("steps")),
      all_(arguments.has("all")),
      top_row_(arguments.has("top-row")),
      limit_(arguments.parse(
          "limit", [](std::string_view text) { return parse_integer(text, 1, 1'000'000'000); })) {
  if (limit_ && !all_) throw InputError("--limit needs --all");
  request_.minimal = arguments.has("minimal") || all_ || steps_ || arguments.has("search");
  // One more than is listed shows whether the list is complete.
  if (all_) request_.search.keep = limit_.value_or(kMostListed) + 1;
  if (cases.fixed_game() != nullptr) require_room(*cases.fixed_game());
}

// A board that has no bench is a task of its own, since it may be too large to hold beside others.
double SolveTasks::Bench::seconds() const {
  return failure ? kTaskSeconds : workshop->seconds() + (legal_play ? legal_play->seconds() : 0);
}

// Chasing copies a board in and out, where the other methods for large boards work in place.
void SolveTasks::require_room(const Game& game) const {
  const double boards = solving_method(game.puzzle, request_.method) == Method::chase ? 4 : 1;
  require_boards(game, request_.check ? boards + 4 : boards, resources_.context(),
                 bytes_to_write(game.buttons.layout(), report_.format()));
}

std::shared_ptr<const SolveTasks::Bench> SolveTasks::bench_for(
    const std::shared_ptr<const Game>& game) {
  if (const auto known = benches_.find(game.get()); known != benches_.end()) return known->second;
  std::erase_if(benches_, [](const auto& entry) { return entry.second->game.use_count() == 1; });
  const Puzzle& puzzle = game->puzzle;
  if (top_row_ && !can_chase_by_hand(puzzle))
    throw InputError("--top-row needs a puzzle that can be chased from its top row");
  if (steps_ && !can_chase_by_hand(puzzle))
    throw InputError("--steps: " + describe(puzzle) +
                     " cannot be chased by hand; see lightsout explain");
  if (game->only != Restriction::any && (all_ || steps_ || top_row_))
    throw InputError("--all, --steps and --top-row take free play");
  const auto bench = std::make_shared<Bench>(Bench{game});
  // Where all the boards are of one game, none is left to go on with.
  const bool is_only_game = game.get() == cases_.fixed_game();
  try {
    prepare(*bench);
  } catch (const Cancelled&) {
    if (is_only_game) throw LimitError(resources_.out_of_time("preparing " + describe(puzzle)));
    bench->failure = std::current_exception();
  } catch (const LimitError&) {
    if (is_only_game) throw;
    bench->failure = std::current_exception();
  }
  return benches_[game.get()] = bench;
}

void SolveTasks::prepare(Bench& bench) const {
  const Game& game = *bench.game;
  if (steps_ && game.puzzle.buttons() > 40'000)
    throw LimitError("--steps takes boards of up to 40,000 cells");
  require_room(game);
  announce("solving", game.puzzle, plan_workshop(game.puzzle, request_), resources_);
  Progress progress(resources_.quiet);
  const Context context = resources_.timed(progress.watching(resources_.context()));
  SolveRequest request = request_;
  if (game.only != Restriction::any) {
    bench.legal_play.emplace(game, request.check, resources_, context);
    request.minimal = false;
  }
  bench.workshop.emplace(game.puzzle, request, resources_, context);
  if (steps_) bench.chase_table = chase_table(game.puzzle, context);
}

std::optional<Task> SolveTasks::operator()() {
  const auto runs = std::make_shared<std::vector<Run>>();
  Task task;
  // A bad board is reported only after the boards before it have been handed out.
  try {
    // Chasing takes a word's worth of boards at the price of one.
    constexpr double kChasedTogether = 64;
    for (double seconds = 0, each = 0;
         !failure_ && !task.alone &&
         (seconds < kTaskSeconds || (each < kTaskSeconds && task.weight < kChasedTogether));
         seconds += each, ++task.weight) {
      if (!runs->empty() && cases_.would_wait()) break;
      std::optional<Case> next = cases_.next();
      if (!next) break;
      if (runs->empty() || runs->back().bench->game != next->game) {
        const Clock::time_point start = Clock::now();
        runs->push_back({bench_for(next->game), next->number, seconds_since(start), {}});
        each = runs->back().bench->seconds();
      }
      runs->back().changes.push_back(std::move(next->change));
      task.alone = each > kAloneSeconds;
    }
  } catch (...) {
    failure_ = std::current_exception();
  }
  if (runs->empty() && failure_) std::rethrow_exception(failure_);
  if (runs->empty()) return std::nullopt;
  task.run = [this, runs](const Context& context, Rows& rows) {
    for (Run& run : *runs) solve(std::move(run), context, rows);
  };
  return task;
}

Context SolveTasks::timed(const Context& context, double seconds_spent, std::size_t boards) const {
  if (!resources_.time_limit) return context;
  Resources left = resources_;
  left.time_limit = *resources_.time_limit * static_cast<double>(boards) - seconds_spent;
  return left.timed(context);
}

bool SolveTasks::within_limits(Span boards, Rows& rows, const std::function<void()>& work) const {
  try {
    work();
    return true;
  } catch (const Cancelled&) {
    for (std::uint64_t number = boards.first; number < boards.end; ++number)
      rows.note(ExitCode::limit, resources_.out_of_time(fmt::format("board {}", number)));
  } catch (const LimitError& error) {
    for (std::uint64_t number = boards.first; number < boards.end; ++number)
      rows.note(ExitCode::limit, fmt::format("board {} has no result: {}", number, error.what()));
  }
  return false;
}

void SolveTasks::solve(Run run, const Context& context, Rows& rows) const {
  const Bench& bench = *run.bench;
  const Game& game = *bench.game;
  const std::size_t count = run.changes.size();
  // Only these need a board once it is answered, and they take no large one.
  const std::vector<Board> changes =
      bench.legal_play || bench.chase_table ? run.changes : std::vector<Board>();
  std::vector<std::uint64_t> changed_lights(count);
  std::ranges::transform(run.changes, changed_lights.begin(), &Board::count);
  // The boards are answered together, and each is charged an equal part of that time.
  const Clock::time_point start = Clock::now();
  std::vector<Answer> answers;
  const auto answer = [&] {
    if (bench.failure) std::rethrow_exception(bench.failure);
    answers =
        bench.workshop->answer(std::move(run.changes), timed(context, run.seconds_spent, count));
  };
  if (!within_limits({run.first_number, run.first_number + count}, rows, answer)) return;
  const double seconds_each = seconds_since(start) / static_cast<double>(count);

  // An interrupt stops a long search, and takes effect once its best is written.
  std::optional<InterruptDelay> delay;
  Context search = context;
  if (request_.minimal && !bench.legal_play && rows.sink && bench.seconds() > kAloneSeconds) {
    delay.emplace();
    search.progress = [&](double share) {
      return !interrupt_is_waiting() && context.progress(share);
    };
  }
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint64_t number = run.first_number + i;
    Solved solved{};
    const auto complete = [&] {
      const Context rest = timed(search, seconds_each + (i == 0 ? run.seconds_spent : 0));
      solved = bench.workshop->complete(std::move(answers[i]), changed_lights[i], rest);
      if (bench.legal_play && !solved.witness) bench.legal_play->solve(changes[i], solved, rest);
    };
    if (!within_limits({number, number + 1}, rows, std::cref(complete))) continue;
    std::optional<Steps> steps;
    if (bench.chase_table) steps.emplace(game.puzzle, *bench.chase_table, changes[i]);
    if (steps && request_.check)
      require_check(steps_replay(game.puzzle, *steps, changes[i], solved.solvable()), game.puzzle,
                    "the steps do not replay");
    if (request_.minimal && solved.solvable()) note_limits(number, solved.shortest, rows);
    report_.add(rows, number, game, solved, steps ? &*steps : nullptr);
  }
  if (delay && interrupt_is_waiting()) {
    report_.finish();
    rows.drain(1);
  }
}

void SolveTasks::note_limits(std::uint64_t number, Shortest& shortest, Rows& rows) const {
  if (!shortest.proven) {
    rows.note(ExitCode::limit,
              fmt::format("board {}: the fewest presses are not proven; they lie from {} to {}",
                          number, shortest.lower_bound, shortest.presses));
  } else if (all_ && !shortest.complete) {
    rows.note(ExitCode::limit,
              fmt::format("board {}: there may be more shortest solutions", number));
  }
  if (!all_ || shortest.solutions.size() < request_.search.keep) return;
  shortest.solutions.pop_back();
  shortest.complete = false;
  rows.note(
      limit_ ? ExitCode::done : ExitCode::limit,
      fmt::format("board {} has more than {}; --limit sets how many are listed", number,
                  counted(shortest.solutions.size(), "shortest solution", "shortest solutions")));
}

}  // namespace lightsout::cli
