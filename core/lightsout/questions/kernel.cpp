#include <algorithm>

#include <fmt/core.h>

#include <lightsout/modular/system.hpp>
#include <lightsout/nullity/sieve.hpp>
#include <lightsout/puzzle/replay.hpp>
#include <lightsout/questions/detail/checks.hpp>
#include <lightsout/questions/detail/nullity_finder.hpp>
#include <lightsout/questions/states.hpp>

namespace lightsout {

std::uint64_t nullity(Puzzle puzzle, const Options& options, const Context& context) {
  return detail::NullityFinder(2).find_announced(std::move(puzzle), options, context).generators;
}

std::uint64_t nullity(const Game& game, const Options& options, const Context& context) {
  return detail::NullityFinder(game.modulus)
      .find_announced(game.puzzle, options, context)
      .generators;
}

BitMatrix quiet_patterns(const Puzzle& puzzle, const Options& options, const Context& context) {
  const Method second = second_solving_method(puzzle, options.method);
  Plan plan = plan_solving(puzzle, options.method);
  if (options.check) plan.seconds += plan_solving(puzzle, second).seconds;
  detail::announce("finding the quiet patterns of", puzzle, plan, context);
  // Left to itself, `auto` might take the method that is to check it.
  BitMatrix basis =
      detail::quiet_patterns_by(puzzle, options.check ? plan.method : options.method, context);
  if (!options.check) return basis;
  const Layout layout = Layout::of_buttons(puzzle);
  for (std::size_t i = 0; i < basis.rows(); ++i) {
    detail::report_progress(context, 1);
    detail::require_check(effect_of(puzzle, layout.to_board(basis.row_vector(i))).count() == 0,
                          puzzle, "a pattern is not quiet");
  }
  detail::require_check(basis == detail::quiet_patterns_by(puzzle, second, context), puzzle,
                        "two methods give different quiet patterns");
  return basis;
}

std::vector<Board> quiet_patterns(const Game& game, const Options& options,
                                  const Context& context) {
  const Layout& layout = game.buttons.layout();
  std::vector<Board> patterns;
  if (game.modulus == 2) {
    const BitMatrix basis = quiet_patterns(game.puzzle, options, context);
    game.require_room(2 * static_cast<double>(basis.rows()), context);
    for (std::size_t i = 0; i < basis.rows(); ++i)
      patterns.emplace_back(layout.to_board(basis.row_vector(i)));
    return patterns;
  }
  for (modular::Vector& pattern : modular::fewest_quiet_patterns(
           game.puzzle, modular::Ring(game.modulus), options.method, context))
    patterns.push_back(layout.from_residues(std::exchange(pattern, {})));
  if (!options.check) return patterns;
  for (const Board& pattern : patterns)
    detail::require_check(effect_of(game, pattern).count() == 0, game, "a pattern is not quiet");
  detail::require_check(patterns.size() == nullity(game, {.check = true}, context), game,
                        "the quiet patterns are not as many as the nullity");
  return patterns;
}

}  // namespace lightsout
