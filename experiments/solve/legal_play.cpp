#include "experiments/solve/legal_play.hpp"

#include <lightsout/reach/detail/cost.hpp>

#include "experiments/cli/announce.hpp"
#include "experiments/cli/check.hpp"

namespace lightsout::cli {

LegalPlay::LegalPlay(const Game& game, bool check, const Resources& resources,
                     const Context& context)
    : game_(game), states_(game.puzzle, game.target_board(), game.only, context) {
  announce("searching", game.puzzle, detail::plan_search(states_.size(), 3, game.only, check),
           resources);
  if (check)
    plain_.emplace(game.puzzle, game.target_board(), game.only,
                   detail::PlainSearch::Ways::to_anchor, context);
}

double LegalPlay::seconds() const {
  return 2e-5 + detail::plan_search(states_.size(), 3, game_.only, false).seconds;
}

void LegalPlay::solve(const Board& change, Solved& solved, const Context& context) const {
  const Puzzle& puzzle = game_.puzzle;
  const Board start = game_.with_target(change);
  solved.sequence = states_.shortest_sequence(start, context);
  solved.blocked = !solved.sequence;
  solved.shortest = {};
  if (solved.blocked) {
    require_check(!plain_ || !plain_->distance(start), puzzle,
                  "a plain search solves a board that was called blocked");
    return;
  }
  const std::vector<std::size_t>& sequence = *solved.sequence;
  if (plain_) {
    require_check(
        detail::is_legal_solution(puzzle, game_.only, start, game_.target_board(), sequence),
        puzzle, "a sequence does not replay");
    require_check(plain_->distance(start) == sequence.size(), puzzle,
                  "a plain search finds another number of presses");
  }
  BitVector pressed(puzzle.buttons());
  for (const std::size_t button : sequence) pressed.flip(button);
  solved.shortest = {
      {game_.buttons.layout().to_board(pressed)}, sequence.size(), sequence.size(), true, true};
}

}  // namespace lightsout::cli
