#include <algorithm>
#include <cmath>

#include <lightsout/base/detail/pieces.hpp>
#include <lightsout/base/wording.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/minimal/detail/table_search.hpp>
#include <lightsout/puzzle/replay.hpp>
#include <lightsout/questions/detail/checks.hpp>
#include <lightsout/questions/detail/prepared_game.hpp>
#include <lightsout/solve/hand_method.hpp>

namespace lightsout::detail {
namespace {

bool suits_words(const Game& game, const SolveOptions& options) {
  const Layout& lights = game.lights.layout();
  const Layout& buttons = game.buttons.layout();
  return game.modulus == 2 && game.only == Restriction::any && lights.size() > 0 &&
         lights.size() <= WordPuzzle::kMostCells && lights.shape() == buttons.shape() &&
         !lights.has_holes() && !buttons.has_holes() && options.method == Method::automatic &&
         options.search.search == Search::automatic && options.search.keep == 1 &&
         options.minimal && !options.check && !options.all && !options.steps && !options.closest;
}

}  // namespace

Plan PreparedGame::plan(const Puzzle& puzzle, Residue modulus, const SolveOptions& options) {
  Plan plan = GameEngine::plan(puzzle, modulus, options.method);
  if (options.check)
    plan +=
        GameEngine::plan(puzzle, modulus, GameEngine::second_method(puzzle, modulus, plan.method));
  return plan;
}

PreparedGame::PreparedGame(std::shared_ptr<const Game> game, const SolveOptions& options,
                           const Context& context)
    : game_(std::move(game)), puzzle_(game_->puzzle), options_(options) {
  require_playable(*game_);
  const Restriction only = game_->only;
  if (options.steps && puzzle_.buttons() <= 40'000 && !follows_from_top_row(*game_))
    throw InputError(
        worded("`steps`: {} cannot be chased by hand; see lightsout explain", describe(puzzle_)));
  if (only != Restriction::any && (options.steps || options.all))
    throw InputError(worded("`all` and `steps` take free play"));
  if (options.closest && only != Restriction::any)
    throw InputError(worded("`closest` takes free play"));
  if (options.closest && (options.steps || options.all))
    throw InputError(worded("`closest` goes with neither `all` nor `steps`"));
  if (options.steps && puzzle_.buttons() > 40'000)
    throw LimitError(worded("`steps` takes boards of up to 40,000 cells"));
  if (options.limit == 0) throw InputError("the limit on solutions is at least 1");
  // One more than is listed shows whether the list is complete.
  if (options.all) options_.search.keep = options.limit.value_or(1'000'000) + 1;
  // The engines mod K announce themselves, once they know their size.
  if (context.announce && game_->modulus == 2)
    announce("solving", puzzle_, plan(puzzle_, 2, options), context);
  if (only != Restriction::any) {
    states_.emplace(puzzle_, game_->target_board().bits(), only, context);
    announce("searching", puzzle_, plan_search(states_->size(), 3, only, options.check), context);
    seconds_ += 2e-5 + plan_search(states_->size(), 3, only, false).seconds;
    if (options.check)
      plain_.emplace(puzzle_, game_->target_board().bits(), only, PlainSearch::Ways::to_anchor,
                     context);
  }
  engine_ = GameEngine::of(*game_, options.method, false, context);
  if (options.check)
    second_ = GameEngine::of(*game_,
                             GameEngine::second_method(puzzle_, game_->modulus, engine_->method()),
                             true, context);
  if (!states_ && engine_->nullity() > 0) {
    engine_->prepare_search(options_, context);
    if (second_ && engine_->searches()) second_->prepare_check_of(*engine_, options_, context);
  }
  seconds_ += engine_->seconds();
  if (options.steps && game_->modulus == 2) chase_table_ = chase_table(puzzle_, context);
  if (options.closest) engine_->prepare_closest(context);
  if (suits_words(*game_, options) && engine_->nullity() <= WordPuzzle::kMostNullity) {
    WordPuzzle::Effects effects{};
    puzzle_.for_each_button([&](std::size_t button, auto lights) {
      for (const auto light : lights) effects.at(button) ^= WordPuzzle::Cells{1} << light;
    });
    in_word_.emplace(effects, puzzle_.buttons());
  }
}

// Turns a solvable change into its presses.
bool PreparedGame::shorten_in_word(Board& change) const {
  game_->lights.layout().require_fit(change, 2);
  BitMatrix bits = std::move(change).bits();
  Word lights = 0;
  for (std::size_t row = 0; row < bits.rows(); ++row)
    lights |= bits.row(row)[0] << row * bits.cols();
  const std::optional<Word> presses = in_word_->shortest(static_cast<WordPuzzle::Cells>(lights));
  for (std::size_t row = 0; presses && row < bits.rows(); ++row)
    bits.row(row)[0] = *presses >> row * bits.cols() & low_bits(bits.cols());
  change = std::move(bits);
  return presses.has_value();
}

void PreparedGame::check(bool holds, const char* fault) const {
  require_check(holds, *game_, fault);
}

std::vector<PreparedGame::Answered> PreparedGame::answer(std::vector<Board> starts,
                                                         const Context& context) const {
  if (game_->target || game_->modulus > 2) {
    for (Board& start : starts) start = game_->with_target(std::move(start));
  }
  if (!in_word_) return answer_changes(std::move(starts), context);
  std::vector<Answered> boards(starts.size());
  // The others need their witnesses.
  std::vector<Board> unsolvable;
  for (std::size_t i = 0; i < starts.size(); ++i) {
    boards[i].is_shortest = shorten_in_word(starts[i]);
    if (boards[i].is_shortest)
      boards[i].answer = {true, std::move(starts[i])};
    else
      unsolvable.push_back(std::move(starts[i]));
  }
  if (unsolvable.empty()) return boards;
  std::vector<Answered> witnesses = answer_changes(std::move(unsolvable), context);
  for (std::size_t next = 0; Answered & board : boards) {
    if (!board.is_shortest) board = std::move(witnesses[next++]);
  }
  return boards;
}

std::vector<PreparedGame::Answered> PreparedGame::answer_changes(std::vector<Board> changes,
                                                                 const Context& context) const {
  std::vector<Answered> boards(changes.size());
  for (std::size_t i = 0; i < changes.size(); ++i) {
    boards[i].changed_lights = changes[i].count();
    if (states_ || options_.steps || options_.closest) boards[i].change = changes[i];
  }
  const std::vector<Board> kept = options_.check ? changes : std::vector<Board>();
  std::vector<GameEngine::Answer> answers = engine_->solve_all(std::move(changes), context);
  const std::vector<GameEngine::Answer> others =
      options_.check ? second_->solve_all(kept, context) : std::vector<GameEngine::Answer>();
  for (std::size_t i = 0; i < others.size(); ++i) {
    const auto& [solvable, board] = answers[i];
    check(!solvable || effect_of(*game_, board) == kept[i], "a solution does not replay");
    check(solvable || is_witness(*game_, kept[i], board), "a witness proves nothing");
    check(solvable == others[i].solvable && engine_->nullity() == second_->nullity(),
          "a second method gives another verdict or nullity");
  }
  for (std::size_t i = 0; i < answers.size(); ++i) boards[i].answer = std::move(answers[i]);
  return boards;
}

Solution PreparedGame::complete(Answered board, const Context& context) const {
  Solution solution{engine_->nullity()};
  Shortest& shortest = solution.shortest;
  Board& found = board.answer.board;
  if (options_.closest && !board.answer.solvable) move_closest(board, solution, context);
  if (!board.answer.solvable) {
    solution.witness = std::move(found);
  } else if (board.is_shortest) {
    shortest.presses = shortest.lower_bound = found.count();
    shortest.proven = shortest.complete = true;
    shortest.solutions.push_back(std::move(found));
  } else if (states_) {
    play_legally(game_->with_target(board.change).bits(), solution, context);
  } else {
    shorten(board, solution, context);
    solution.has_more = options_.all && shortest.solutions.size() == options_.search.keep;
    if (solution.has_more) shortest.solutions.pop_back(), shortest.complete = false;
  }
  if (options_.check && solution.closest) replay_closest(board.change, solution);
  if (options_.steps) solution.steps = steps_for(board.change, solution);
  return solution;
}

Solution PreparedGame::solve(Board start, const Context& context) const {
  std::vector<Board> starts;
  starts.push_back(std::move(start));
  return complete(std::move(answer(std::move(starts), context)[0]), context);
}

// Gives an unsolvable board the answer of the nearest change that presses can make.
void PreparedGame::move_closest(Answered& board, Solution& solution, const Context& context) const {
  const Closest found =
      engine_->closest(board.change, ScopedCheckpoint(context, [] { return "closest"; }).context());
  // The witness shows that a light stays wrong.
  solution.closest = {{std::max<std::uint64_t>(found.lower_bound, 1), found.upper_bound},
                      negated(found.wrong, game_->modulus)};
  solution.witness = std::move(board.answer.board);
  Board made = board.change;
  made.subtract(found.wrong, game_->modulus);
  board.changed_lights = made.count();
  // A search that was ended early still gets its presses.
  board.answer =
      std::move(answer_changes({std::move(made)}, {context.threads, context.memory})[0].answer);
  check(board.answer.solvable && found.wrong.count() == found.upper_bound,
        "no presses give the closest state");
  if (options_.check && found.proven)
    check(engine_->count_closest_again(board.change, context) == found.upper_bound,
          "a second search leaves another number of lights");
}

void PreparedGame::replay_closest(const Board& change, const Solution& solution) const {
  const Claim claim{.solution = solution.shortest.solutions[0],
                    .presses = solution.shortest.presses,
                    .witness = solution.witness,
                    .lights_left = solution.closest->upper_bound,
                    .wrong = solution.closest->wrong};
  check(verify(*game_, game_->with_target(change), claim).accepted,
        "the presses do not leave the lights of the closest state");
}

void PreparedGame::shorten(Answered& board, Solution& solution, const Context& context) const {
  const bool checks = options_.check && engine_->searches();
  const Board first = checks ? board.answer.board : Board();
  const Shortest& shortest = solution.shortest =
      engine_->shorten(std::move(board.answer.board), board.changed_lights, context);
  if (!shortest.complete) solution.ending = engine_->ending(context);
  if (!checks) return;
  const Board change = effect_of(*game_, first);
  for (const Board& presses : shortest.solutions) {
    check(effect_of(*game_, presses) == change && presses.sum() == shortest.presses,
          "a shortened solution does not replay");
  }
  if (!shortest.complete) return;
  const Shortest other = second_->shorten(first, board.changed_lights, context);
  // Mod K, a search for one shortest solution may end at any.
  const bool agrees = game_->modulus == 2 || options_.all ? other.solutions == shortest.solutions
                                                          : other.presses == shortest.presses;
  check(other.complete ? agrees : other.presses >= shortest.presses,
        "a second search finds other shortest solutions");
  if (!other.complete && second_->ending(context) != Ending::not_asked)
    throw LimitError(worded("`check`: the second search of {} was not finished", describe(*game_)));
}

void PreparedGame::play_legally(const BitMatrix& start, Solution& solution,
                                const Context& context) const {
  solution.sequence = states_->shortest_sequence(start, context);
  solution.blocked = !solution.sequence;
  if (solution.blocked)
    return check(!plain_ || !plain_->distance(start),
                 "a plain search solves a board that was called blocked");
  const std::vector<std::size_t>& sequence = *solution.sequence;
  if (plain_) {
    check(is_legal_solution(puzzle_, game_->only, start, game_->target_board().bits(), sequence),
          "a sequence does not replay");
    check(plain_->distance(start) == sequence.size(),
          "a plain search finds another number of presses");
  }
  BitVector pressed(puzzle_.buttons());
  for (const std::size_t button : sequence) pressed.flip(button);
  solution.shortest = {
      {game_->buttons.layout().to_board(pressed)}, sequence.size(), sequence.size(), true, true};
}

// With two states the second pass is the one in the table that `explain` prints. With more, it
// starts as the shortest solution does.
Steps PreparedGame::steps_for(const Board& change, const Solution& solution) const {
  const Game& game = *game_;
  const Board no_press(1, change.cols());
  Steps steps{chase_from_top_row(game, game.with_target(change), no_press), no_press, {}};
  Board left = effect_of(game, steps.first);
  left.subtract(change, game.modulus);
  for (std::size_t col = 0; col < left.cols(); ++col)
    steps.leftover.set(0, col, left.get(left.rows() - 1, col));
  std::optional<Board> top_row;
  if (!chase_table_ && solution.solvable())
    top_row = left.count() == 0 ? no_press : solution.shortest.solutions[0].top_row();
  if (const auto row = chase_table_ ? chase_table_->top_row_for(steps.leftover.bits().row_vector(0))
                                    : std::nullopt) {
    BitMatrix presses(1, row->size());
    presses.set_row(0, *row);
    top_row = std::move(presses);
  }
  const Board needed = negated(left, game.modulus);
  if (top_row) steps.second = chase_from_top_row(game, game.with_target(needed), *top_row);
  check(left.count() == steps.leftover.count() &&
            (steps.second ? effect_of(game, *steps.second) == needed : !solution.solvable()),
        "the steps do not replay");
  return steps;
}

}  // namespace lightsout::detail
