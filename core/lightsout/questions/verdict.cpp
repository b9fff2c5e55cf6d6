#include <fmt/core.h>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/wording.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/puzzle/replay.hpp>
#include <lightsout/questions/verdict.hpp>

namespace lightsout {
namespace {

std::string first_cell(const Board& board, const Labels& labels) {
  std::size_t row = 0;
  while (detail::all_zero(board.row(row))) ++row;
  return labels.name({row, detail::first_one(board.row(row))});
}

Verdict judge_presses(const Game& game, const Board& start, const Board& presses,
                      std::uint64_t count) {
  Board wrong = game.with_target(effect_of(game.puzzle, presses));
  wrong ^= start;
  if (wrong.count() == 0)
    return {true, "the target is reached in " + counted(count, "press", "presses")};
  return {false, fmt::format("{} wrong, the first at {}",
                             counted(wrong.count(), "light is left", "lights are left"),
                             first_cell(wrong, game.lights))};
}

Verdict judge_sequence(const Game& game, const Board& start,
                       const std::vector<Labels::Place>& places, const Context& context) {
  const Layout& layout = game.buttons.layout();
  Board presses(layout.rows(), layout.cols());
  for (std::size_t turn = 0; turn < places.size(); ++turn) {
    const auto [row, col] = places[turn];
    if (row >= layout.rows() || col >= layout.cols())
      return {false, fmt::format("press {} is outside the board", turn + 1)};
    if (game.only != Restriction::any) {
      detail::report_progress(context,
                              static_cast<double>(turn) / static_cast<double>(places.size()));
      const bool lit = start.get(row, col) != effect_of(game.puzzle, presses).get(row, col);
      if (!may_press(game.only, turn, lit)) {
        return {false, fmt::format("press {} is illegal: button {} is {}", turn + 1,
                                   game.buttons.name(places[turn]),
                                   lit ? "lit (raised)" : "unlit (down)")};
      }
    }
    presses.flip(row, col);
  }
  return judge_presses(game, start, presses, places.size());
}

Verdict judge_witness(const Game& game, const Board& start, const Board& witness) {
  const Board odd = buttons_disturbing(game.puzzle, witness);
  if (odd.count() > 0) {
    return {false, fmt::format("button {} changes an odd number of the witness's lights",
                               first_cell(odd, game.buttons))};
  }
  if (overlap_is_odd(start, witness) == (game.target && overlap_is_odd(*game.target, witness)))
    return {false, "an even number of the witness's lights must change"};
  return {true, "the witness proves that the board is unsolvable"};
}

}  // namespace

Verdict verify(const Game& game, const Board& start, const Claim& claim, const Context& context) {
  game.lights.layout().require_fit(start);
  if (claim.witness) return judge_witness(game, start, *claim.witness);
  if (!claim.sequence && game.only != Restriction::any)
    return {false, "the answer has no sequence, which the restriction needs"};
  if (!claim.sequence && !claim.solution)
    return {false, "the answer has no presses and no witness"};
  const std::uint64_t count = claim.sequence ? claim.sequence->size() : claim.solution->count();
  if (claim.presses.value_or(count) != count) {
    return {false, fmt::format("the answer claims {} presses, and its solution has {}",
                               *claim.presses, count)};
  }
  if (claim.solution) {
    Verdict as_set = judge_presses(game, start, *claim.solution, count);
    if (!as_set.accepted || !claim.sequence) return as_set;
  }
  return judge_sequence(game, start, *claim.sequence, context);
}

}  // namespace lightsout
