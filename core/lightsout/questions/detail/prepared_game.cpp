#include <algorithm>
#include <cmath>

#include <lightsout/base/detail/pieces.hpp>
#include <lightsout/gf2/detail/storage.hpp>
#include <lightsout/minimal/detail/row_col_search.hpp>
#include <lightsout/minimal/detail/table_search.hpp>
#include <lightsout/puzzle/replay.hpp>
#include <lightsout/questions/detail/checks.hpp>
#include <lightsout/questions/detail/prepared_game.hpp>
#include <lightsout/questions/verdict.hpp>
#include <lightsout/reach/detail/cost.hpp>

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

}  // namespace

Plan PreparedGame::plan(const Puzzle& puzzle, const SolveOptions& options) {
  const Plan first = plan_solving(puzzle, options.method);
  if (!options.check) return first;
  const Plan second = plan_solving(puzzle, second_solving_method(puzzle, first.method));
  return {first.method, first.seconds + second.seconds, std::max(first.bytes, second.bytes)};
}

PreparedGame::PreparedGame(std::shared_ptr<const Game> game, const SolveOptions& options,
                           const Context& context)
    : game_(std::move(game)),
      puzzle_(game_->puzzle),
      options_(options),
      seconds_(board_seconds(puzzle_)) {
  const Restriction only = game_->only;
  if (options.steps && !can_chase_by_hand(puzzle_))
    throw InputError("--steps: " + describe(puzzle_) +
                     " cannot be chased by hand; see lightsout explain");
  if (only != Restriction::any && (options.steps || options.all))
    throw InputError("--all and --steps take free play");
  if (options.closest && only != Restriction::any) throw InputError("--closest takes free play");
  if (options.closest && (options.steps || options.all))
    throw InputError("--closest goes with neither --all nor --steps");
  if (options.steps && puzzle_.buttons() > 40'000)
    throw LimitError("--steps takes boards of up to 40,000 cells");
  // One more than is listed shows whether the list is complete.
  if (options.all) options_.search.keep = options.limit.value_or(1'000'000) + 1;
  if (context.announce) announce("solving", puzzle_, plan(puzzle_, options), context);
  if (only != Restriction::any) {
    states_.emplace(puzzle_, game_->target_board(), only, context);
    announce("searching", puzzle_, plan_search(states_->size(), 3, only, options.check), context);
    seconds_ += 2e-5 + plan_search(states_->size(), 3, only, false).seconds;
    if (options.check)
      plain_.emplace(puzzle_, game_->target_board(), only, PlainSearch::Ways::to_anchor, context);
  }
  solver_.emplace(puzzle_, options.method, context);
  if (options.check)
    second_solver_.emplace(puzzle_, second_solving_method(puzzle_, solver_->method()), context);
  const bool is_nearly_free = solver_->nullity() <= 20 && puzzle_.buttons() <= 10'000;
  if (!states_ && solver_->nullity() > 0) {
    options.seeks_fewest() || is_nearly_free ? prepare_search(context) : prepare_moment(context);
  }
  if (options.steps) chase_table_ = chase_table(puzzle_, context);
  if (options.closest) nearest_.emplace(puzzle_, solver_->nullity(), context);
}

// Left to itself, `auto` might find the quiet patterns by the method that is to check them.
Method PreparedGame::pattern_method() const {
  return options_.check ? solver_->method() : options_.method;
}

void PreparedGame::prepare_search(const Context& context) {
  minimizer_.emplace(puzzle_, options_.search, pattern_method(), context);
  if (options_.check) {
    const std::uint64_t nullity = solver_->nullity();
    second_minimizer_.emplace(puzzle_,
                              second_search(options_.search, nullity, puzzle_.buttons() - nullity),
                              second_solver_->method(), context);
  }
  const double search = minimizer_->seconds();
  seconds_ += std::isfinite(search) ? search : 10;
  announces_late_ = options_.search.search == Search::automatic && fits(Method::formula, puzzle_);
  if (!announces_late_) announce_search(context);
}

// The moment is counted in estimated work, not by the clock, so that every run gives one result.
void PreparedGame::prepare_moment(const Context& context) {
  constexpr std::size_t kMostButtons = 1 << 20;
  constexpr double kMostBasisBytes = 16 << 20;
  if (puzzle_.buttons() > kMostButtons || fits(Method::formula, puzzle_)) return;
  // The quiet patterns take about as long again as the solver did.
  constexpr double kMostPlanSeconds = 1;
  if (plan_solving(puzzle_, solver_->method()).seconds > kMostPlanSeconds) return;
  const double moment = std::min(
      {2e-3 + 1e-6 * static_cast<double>(puzzle_.buttons()), 0.5, options_.search.most_seconds});
  const double bytes =
      matrix_bytes(static_cast<double>(solver_->nullity()), static_cast<double>(puzzle_.buttons()));
  if (moment <= 0 || bytes > kMostBasisBytes || !fits_in_memory(context, 8 * bytes)) return;
  minimizer_.emplace(puzzle_, SearchOptions{.most_seconds = moment}, pattern_method(), context);
  if (options_.check) {
    second_minimizer_.emplace(puzzle_, SearchOptions{.use_symmetry = false, .most_seconds = moment},
                              second_solver_->method(), context);
  }
  seconds_ += std::min(minimizer_->seconds(), moment / 4);
  is_brief_ = true;
}

void PreparedGame::announce_search(const Context& context) const {
  const double search = minimizer_->seconds();
  if (!std::isfinite(search) || search < kLongSeconds / 2) return;
  const std::string job = "proving the fewest presses for " + describe(puzzle_);
  const double processes = context.checkpoint != nullptr ? context.checkpoint->processes() : 1;
  if (!context.deadline.is_set())
    require_time(search / thread_count(context) / processes, "without --time-limit, " + job);
  announce(job, options_.check ? 2 * search : search, context);
}

void PreparedGame::check(bool holds, const char* fault) const {
  require_check(holds, puzzle_, fault);
}

std::vector<PreparedGame::Answered> PreparedGame::answer(std::vector<Board> starts,
                                                         const Context& context) const {
  if (game_->target) {
    for (Board& start : starts) start = game_->with_target(std::move(start));
  }
  return answer_changes(std::move(starts), context);
}

std::vector<PreparedGame::Answered> PreparedGame::answer_changes(std::vector<Board> changes,
                                                                 const Context& context) const {
  std::vector<Answered> boards(changes.size());
  for (std::size_t i = 0; i < changes.size(); ++i) {
    boards[i].changed_lights = changes[i].count();
    if (states_ || chase_table_ || nearest_) boards[i].change = changes[i];
  }
  const std::vector<Board> kept = options_.check ? changes : std::vector<Board>();
  std::vector<Answer> answers = solver_->solve_all(std::move(changes), context);
  const std::vector<Answer> others =
      options_.check ? second_solver_->solve_all(kept, context) : std::vector<Answer>();
  for (std::size_t i = 0; i < others.size(); ++i) {
    const auto& [solvable, board] = answers[i];
    check(!solvable || effect_of(puzzle_, board) == kept[i], "a solution does not replay");
    check(solvable || is_witness(puzzle_, kept[i], board), "a witness proves nothing");
    check(solvable == others[i].solvable && solver_->nullity() == second_solver_->nullity(),
          "a second method gives another verdict or nullity");
  }
  for (std::size_t i = 0; i < answers.size(); ++i) boards[i].answer = std::move(answers[i]);
  return boards;
}

Solution PreparedGame::complete(Answered board, const Context& context) const {
  Solution solution{solver_->nullity()};
  Shortest& shortest = solution.shortest;
  Board& found = board.answer.board;
  if (nearest_ && !board.answer.solvable) move_closest(board, solution, context);
  if (!board.answer.solvable) {
    solution.witness = std::move(found);
  } else if (states_) {
    play_legally(game_->with_target(board.change), solution, context);
  } else if (minimizer_) {
    shorten(found, solution, context);
    solution.has_more = options_.all && shortest.solutions.size() == options_.search.keep;
    if (solution.has_more) shortest.solutions.pop_back(), shortest.complete = false;
  } else {
    shortest.presses = found.count();
    shortest.complete = solution.nullity == 0;
    shortest.lower_bound =
        shortest.complete ? shortest.presses : presses_at_least(puzzle_, board.changed_lights);
    shortest.proven = shortest.lower_bound == shortest.presses;
    shortest.solutions.push_back(std::move(found));
    if (!shortest.complete) solution.ending = Solution::Ending::not_asked;
  }
  if (options_.check && solution.closest) replay_closest(board.change, solution);
  if (chase_table_) solution.steps = steps_for(board.change, solution.solvable());
  return solution;
}

Solution PreparedGame::solve(Board start, const Context& context) const {
  std::vector<Board> starts;
  starts.push_back(std::move(start));
  return complete(std::move(answer(std::move(starts), context)[0]), context);
}

// Gives an unsolvable board the answer of the nearest change that presses can make.
void PreparedGame::move_closest(Answered& board, Solution& solution, const Context& context) const {
  const Layout& lights = game_->lights.layout();
  const BitVector change = lights.to_vector(board.change);
  const Minimum found =
      nearest_->find(change, ScopedCheckpoint(context, [] { return "closest"; }).context());
  // The witness shows that a light stays wrong.
  const std::uint64_t bound = std::max<std::uint64_t>(found.lower_bound, 1);
  solution.closest = {lights.to_board(found.vectors[0]), found.weight, bound,
                      bound == found.weight};
  solution.witness = std::move(board.answer.board);
  // A search that was ended early still gets its presses.
  board.answer = std::move(answer_changes({lights.to_board(change ^ found.vectors[0])},
                                          {context.threads, context.memory})[0]
                               .answer);
  board.changed_lights = (change ^ found.vectors[0]).count();
  check(board.answer.solvable && found.vectors[0].count() == found.weight,
        "no presses give the closest state");
  if (options_.check && found.proven)
    check(nearest_->count_again(change, context) == found.weight,
          "a second search leaves another number of lights");
}

void PreparedGame::replay_closest(const Board& change, const Solution& solution) const {
  const Claim claim{.solution = solution.shortest.solutions[0],
                    .presses = solution.shortest.presses,
                    .witness = solution.witness,
                    .lights_left = solution.closest->lights_left,
                    .wrong = solution.closest->wrong};
  check(verify(*game_, game_->with_target(change), claim).accepted,
        "the presses do not leave the lights of the closest state");
}

void PreparedGame::shorten(const Board& first, Solution& solution, const Context& context) const {
  using enum Solution::Ending;
  if (announces_late_ && !row_col_is_settled(first))
    announce_search(context), announces_late_ = false;
  // A moment's work is not worth storing or dividing.
  Context searching = context;
  if (is_brief_) searching.checkpoint = nullptr;
  const Shortest& shortest = solution.shortest = minimizer_->shorten(first, searching);
  if (!shortest.complete && is_brief_) {
    solution.ending = not_asked;
  } else if (!shortest.complete) {
    const bool is_possible = std::isfinite(minimizer_->seconds());
    solution.ending = context.deadline.has_passed()        ? timed_out
                      : is_stopped(context) || is_possible ? stopped
                                                           : out_of_reach;
  }
  if (!options_.check) return;
  const Board change = effect_of(puzzle_, first);
  for (const Board& presses : shortest.solutions) {
    check(effect_of(puzzle_, presses) == change && presses.count() == shortest.presses,
          "a shortened solution does not replay");
  }
  if (!shortest.complete) return;
  const Shortest other = second_minimizer_->shorten(first, searching);
  check(other.complete ? other.solutions == shortest.solutions : other.presses >= shortest.presses,
        "a second search finds other shortest solutions");
  if (!other.complete && !is_brief_)
    throw LimitError("--check: the second search of " + describe(puzzle_) + " was not finished");
}

void PreparedGame::play_legally(const Board& start, Solution& solution,
                                const Context& context) const {
  solution.sequence = states_->shortest_sequence(start, context);
  solution.blocked = !solution.sequence;
  if (solution.blocked)
    return check(!plain_ || !plain_->distance(start),
                 "a plain search solves a board that was called blocked");
  const std::vector<std::size_t>& sequence = *solution.sequence;
  if (plain_) {
    check(is_legal_solution(puzzle_, game_->only, start, game_->target_board(), sequence),
          "a sequence does not replay");
    check(plain_->distance(start) == sequence.size(),
          "a plain search finds another number of presses");
  }
  BitVector pressed(puzzle_.buttons());
  for (const std::size_t button : sequence) pressed.flip(button);
  solution.shortest = {
      {game_->buttons.layout().to_board(pressed)}, sequence.size(), sequence.size(), true, true};
}

Steps PreparedGame::steps_for(const Board& change, bool solvable) const {
  Steps steps{chase_by_hand(puzzle_, change, BitVector(change.cols())), {}};
  Board left(change.rows(), change.cols());
  left.set_row(left.rows() - 1, steps.first.leftover);
  if (const auto top_row = chase_table_->top_row_for(steps.first.leftover))
    steps.second = chase_by_hand(puzzle_, left, *top_row).presses;
  if (!options_.check) return steps;
  Board after_first = effect_of(puzzle_, steps.first.presses);
  after_first ^= change;
  check(
      after_first == left && (steps.second ? effect_of(puzzle_, *steps.second) == left : !solvable),
      "the steps do not replay");
  return steps;
}

}  // namespace lightsout::detail
