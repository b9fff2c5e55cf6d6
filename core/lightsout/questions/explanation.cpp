#include <fmt/core.h>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/gf2/linear.hpp>
#include <lightsout/modular/system.hpp>
#include <lightsout/nullity/sieve.hpp>
#include <lightsout/questions/detail/checks.hpp>
#include <lightsout/questions/solving.hpp>
#include <lightsout/questions/states.hpp>
#include <lightsout/solve/hand_method.hpp>

namespace lightsout {
namespace {

// The detours are known to suffice for that one toy.
bool is_brain_teaser(const Game& game) {
  const Game toy = Game::preset("brain-teaser");
  return game.only == toy.only && game.target == toy.target &&
         game.puzzle.buttons() == toy.puzzle.buttons() &&
         game.puzzle.matrix() == toy.puzzle.matrix();
}

constexpr std::size_t kMostWithPatterns = 2'500;

modular::Chase top_row_chase(const Game& game, const Context& context = {}) {
  return {game.puzzle, modular::Ring(game.modulus), modular::Chase::Seeds::top_row, context};
}

Explanation explain_in_moves(const Game& game, std::size_t cells, const Context& context) {
  modular::Chase chase = top_row_chase(game, context);
  const bool is_chased = chase.seeds().size() < chase.buttons();
  if (chase.seeds().size() > kMostWithPatterns)
    throw LimitError("mod K, a hand method is given for rows of up to 2,500 cells");
  const modular::System system(std::move(chase), context);
  Explanation explanation{system.nullity(), is_chased};
  const Layout row = Layout::of_lights(Puzzle(Grid{{1, game.lights.layout().cols()}}));
  const Layout& buttons = is_chased ? row : game.buttons.layout();
  const Layout& lights = is_chased ? row : game.lights.layout();
  for (const std::span<const Residue> move : system.image().rows)
    explanation.moves.push_back({buttons.from_residues(move.subspan(lights.size())),
                                 lights.from_residues(move.first(lights.size()))});
  if (cells > kMostWithPatterns) return explanation;
  explanation.invariants = invariants(game, context);
  explanation.quiet_patterns = quiet_patterns(game, {}, context);
  return explanation;
}

}  // namespace

Explanation explain(const Game& game, const Context& context) {
  const Puzzle& puzzle = game.puzzle;
  detail::require_playable(game);
  const bool is_free = game.only == Restriction::any;
  if (!is_free && !is_brain_teaser(game))
    throw InputError(worded(
        "`only`: under a restriction, a hand method is known only for brain-teaser as it is sold"));
  const std::size_t cells = std::max(puzzle.lights(), puzzle.buttons());
  const bool chased = is_free && cells <= 40'000 && follows_from_top_row(game);
  if (!chased && cells > 400)
    throw LimitError(
        "a hand method is given up to 40,000 cells by chasing, and otherwise up to 400");
  if (game.modulus > 2) return explain_in_moves(game, cells, context);
  // The table has a line of two rows for each column, and its text is copied as it grows.
  const auto cols = static_cast<double>(chased ? puzzle.grid()->shape.cols : 0);
  detail::require_memory(context, 10 * cols * cols,
                         "writing the chase table of " + describe(puzzle));

  Explanation explanation{detail::nullity_by(puzzle, Method::automatic, context), chased};
  if (!is_free) explanation.detours = find_detours(puzzle, game.only, context);
  if (chased) explanation.table = chase_table(puzzle, context);
  if (cells > kMostWithPatterns) return explanation;
  explanation.rules =
      parity_rules(puzzle, chased ? puzzle.grid()->shape.cols : puzzle.buttons(), context);
  std::vector<Board>& patterns = explanation.quiet_patterns = quiet_patterns(game, {}, context);
  if (patterns.size() == 2) {
    patterns.push_back(patterns[0]);
    patterns[2].subtract(patterns[1], 2);
  }
  return explanation;
}

bool follows_from_top_row(const Game& game) {
  return game.modulus == 2 ? can_chase_by_hand(game.puzzle) : top_row_chase(game).is_from_top_row();
}

Board chase_from_top_row(const Game& game, const Board& start, const Board& top_row) {
  if (top_row.rows() != 1 || top_row.cols() != start.cols())
    throw InputError("the top row is not as wide as the board");
  if (!follows_from_top_row(game))
    throw InputError(describe(game) + " cannot be chased from its top row");
  const Board change = game.with_target(start);
  if (game.modulus == 2)
    return chase_by_hand(game.puzzle, change.bits(), top_row.bits().row_vector(0)).presses;
  modular::Vector seeds(top_row.cols());
  for (std::size_t col = 0; col < seeds.size(); ++col)
    seeds[col] = top_row.get(0, col) % game.modulus;
  return game.buttons.layout().from_residues(
      top_row_chase(game).run(seeds, game.lights.layout().to_residues(change)).presses);
}

}  // namespace lightsout
