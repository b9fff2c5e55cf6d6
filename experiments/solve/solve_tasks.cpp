#include "experiments/solve/solve_tasks.hpp"

#include <fmt/core.h>

#include <lightsout/io/numbers.hpp>

#include "experiments/cli/interrupt.hpp"
#include "experiments/output/status.hpp"

namespace lightsout::cli {
namespace {

constexpr std::uint64_t kMostListed = 1'000'000;
constexpr double kTaskSeconds = 1e-3;
constexpr double kAloneSeconds = 5e-3;

// Replaces a solution under free play by a shortest legal one.
void play_by_the_rules(const Game& game, const StateSpace& states, const Board& change,
                       Solved& solved, const Context& context) {
  solved.sequence = states.shortest_sequence(game.with_target(change), context);
  solved.blocked = !solved.sequence;
  solved.shortest = {};
  if (solved.blocked) return;
  BitVector pressed(game.puzzle.buttons());
  for (const std::size_t button : *solved.sequence) pressed.flip(button);
  solved.shortest = {{game.buttons.layout().to_board(pressed)},
                     solved.sequence->size(),
                     solved.sequence->size(),
                     true,
                     true};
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
  if (steps_ && puzzle.buttons() > 40'000)
    throw LimitError("--steps takes boards of up to 40,000 cells");
  if (game.get() != cases_.fixed_game()) require_room(*game);
  Progress progress(resources_.quiet);
  const Context context = resources_.timed(progress.watching(resources_.context()));
  try {
    const bool restricted = game->only != Restriction::any;
    if (restricted && (all_ || steps_ || top_row_))
      throw InputError("--all, --steps and --top-row take free play");
    std::optional<StateSpace> states;
    if (restricted) states.emplace(puzzle, game->target_board(), game->only, context);
    SolveRequest request = request_;
    request.minimal = request.minimal && !restricted;
    Bench bench{game, Workshop(puzzle, request, resources_, context), {}, std::move(states)};
    if (steps_) bench.chase_table = chase_table(puzzle, context);
    return benches_[game.get()] = std::make_shared<const Bench>(std::move(bench));
  } catch (const Cancelled&) {
    throw LimitError(resources_.out_of_time("preparing " + describe(puzzle)));
  }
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
        runs->push_back({bench_for(next->game), next->number, {}});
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

void SolveTasks::solve(Run run, const Context& context, Rows& rows) const {
  const auto& [game, workshop, table, states] = *run.bench;
  const std::vector<Board> restricted = states ? run.changes : std::vector<Board>();
  std::vector<std::uint64_t> changed_lights;
  std::vector<Steps> steps;
  for (const Board& change : run.changes) {
    changed_lights.push_back(change.count());
    if (table) steps.emplace_back(game->puzzle, *table, change);
  }
  std::vector<Answer> answers;
  try {
    answers = workshop.answer(std::move(run.changes), resources_.timed(context));
  } catch (const Cancelled&) {
    for (std::size_t i = 0; i < changed_lights.size(); ++i) {
      rows.note(ExitCode::limit,
                resources_.out_of_time(fmt::format("board {}", run.first_number + i)));
    }
  }

  // An interrupt stops a long search, and takes effect once its best is written.
  std::optional<InterruptDelay> delay;
  Context search = context;
  if (request_.minimal && rows.sink && workshop.seconds() > kAloneSeconds) {
    delay.emplace();
    search.progress = [&](double share) {
      return !interrupt_is_waiting() && context.progress(share);
    };
  }
  for (std::size_t i = 0; i < answers.size(); ++i) {
    Solved solved =
        workshop.complete(std::move(answers[i]), changed_lights[i], resources_.timed(search));
    if (states && !solved.witness)
      play_by_the_rules(*game, *states, restricted[i], solved, resources_.timed(context));
    if (request_.minimal && solved.solvable())
      note_limits(run.first_number + i, solved.shortest, rows);
    report_.add(rows, run.first_number + i, *game, solved, table ? &steps[i] : nullptr);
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
