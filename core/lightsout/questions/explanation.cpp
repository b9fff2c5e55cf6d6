#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/gf2/product.hpp>
#include <lightsout/nullity/detail/by_method.hpp>
#include <lightsout/questions/explanation.hpp>
#include <lightsout/questions/kernel.hpp>

namespace lightsout {
namespace {

// The detours are known to suffice for that one toy.
bool is_brain_teaser(const Game& game) {
  const Game toy = Game::preset("brain-teaser");
  return game.only == toy.only && game.target == toy.target &&
         game.puzzle.buttons() == toy.puzzle.buttons() &&
         game.puzzle.matrix() == toy.puzzle.matrix();
}

}  // namespace

Explanation explain(const Game& game, const Context& context) {
  const Puzzle& puzzle = game.puzzle;
  const bool is_free = game.only == Restriction::any;
  if (!is_free && !is_brain_teaser(game))
    throw InputError(
        "--only: under a restriction, a hand method is known only for brain-teaser as it is sold");
  const bool chased = is_free && can_chase_by_hand(puzzle);
  const std::size_t cells = std::max(puzzle.lights(), puzzle.buttons());
  if (cells > (chased ? 40'000 : 400))
    throw LimitError(
        "a hand method is given up to 40,000 cells by chasing, and otherwise up to 400");
  // The table has a line of two rows for each column, and its text is copied as it grows.
  const auto cols = static_cast<double>(chased ? puzzle.grid()->shape.cols : 0);
  detail::require_memory(context, 10 * cols * cols,
                         "writing the chase table of " + describe(puzzle));
  Explanation explanation{detail::nullity_by(puzzle, Method::automatic, context)};
  if (!is_free) explanation.detours = find_detours(puzzle, game.only, context);
  if (chased) explanation.table = chase_table(puzzle, context);
  if (cells > 2'500) return explanation;
  explanation.rules =
      parity_rules(puzzle, chased ? puzzle.grid()->shape.cols : puzzle.buttons(), context);
  BitMatrix& patterns = explanation.quiet_patterns =
      detail::quiet_patterns_by(puzzle, Method::automatic, context);
  if (patterns.rows() == 2)
    patterns = multiply(BitMatrix::from_strings({"10", "01", "11"}), patterns);
  return explanation;
}

}  // namespace lightsout
