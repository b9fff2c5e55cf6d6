#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/detail/seam.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/gf2/linear.hpp>
#include <lightsout/nullity/sieve.hpp>
#include <lightsout/puzzle/replay.hpp>
#include <lightsout/reach/detail/classes.hpp>

namespace lightsout::detail {

// The checks are in reduced echelon form, so each has a light that no other has.
StateClasses find_classes(const Puzzle& puzzle, const Context& context) {
  const std::size_t lights = puzzle.lights();
  require_memory(context,
                 2 * matrix_bytes(static_cast<double>(lights), static_cast<double>(lights)),
                 "listing the classes of " + describe(puzzle));
  StateClasses classes{quiet_patterns_by(transpose(puzzle), Method::automatic, context),
                       {},
                       {},
                       BitVector(lights, true)};
  classes.representatives = BitMatrix(classes.checks.rows(), lights);
  for (std::size_t i = 0; i < classes.checks.rows(); ++i) {
    classes.representatives.flip(i, first_one(classes.checks.row(i)));
    for_each_one(classes.checks.row(i),
                 [&](std::size_t light) { classes.alone.set(light, false); });
  }
  classes.changes = kernel(classes.checks, context);
  return spoilable<"classes">(std::move(classes));
}

// Checks that single out one representative each are independent, and so are changes whose first
// lights rise. With the right number of each, both are bases.
bool classes_hold(const Puzzle& puzzle, std::uint64_t nullity, const StateClasses& classes,
                  const Context& context) {
  const Game game(puzzle);
  const Layout& layout = game.lights.layout();
  const auto& [checks, representatives, changes, alone] = classes;
  if (changes.rows() != puzzle.buttons() - nullity ||
      checks.rows() != layout.size() - changes.rows() || representatives.rows() != checks.rows())
    return false;
  BitVector in_no_check(layout.size(), true);
  for (std::size_t i = 0; i < checks.rows(); ++i) {
    report_progress(context, 0);
    if (disturbance_of(game, layout.to_board(checks.row_vector(i))).count() > 0) return false;
    for (std::size_t j = 0; j < checks.rows(); ++j) {
      if (shared_parity(checks.row(i), representatives.row(j)) != (i == j)) return false;
    }
    for_each_one(checks.row(i), [&](std::size_t light) { in_no_check.set(light, false); });
  }
  for (std::size_t i = 0; i < changes.rows(); ++i) {
    report_progress(context, 0);
    if (all_zero(changes.row(i)) || fails_a_check(classes, changes.row_vector(i))) return false;
    if (i > 0 && first_one(changes.row(i)) <= first_one(changes.row(i - 1))) return false;
  }
  return alone == in_no_check;
}

bool fails_a_check(const StateClasses& classes, const BitVector& change) {
  for (std::size_t i = 0; i < classes.checks.rows(); ++i) {
    if (shared_parity(classes.checks.row(i), change.words())) return true;
  }
  return false;
}

}  // namespace lightsout::detail
