#include <lightsout/base/detail/resources.hpp>
#include <lightsout/gf2/detail/storage.hpp>
#include <lightsout/gf2/linear.hpp>
#include <lightsout/nullity/quiet_patterns.hpp>
#include <lightsout/reach/classes.hpp>

namespace lightsout {

// The checks are in reduced echelon form, so each has a light that no other has.
StateClasses state_classes(const Puzzle& puzzle, const Context& context) {
  const std::size_t lights = puzzle.lights();
  detail::require_memory(
      context, 2 * detail::matrix_bytes(static_cast<double>(lights), static_cast<double>(lights)),
      "listing the classes of " + describe(puzzle));
  StateClasses classes{quiet_patterns(transpose(puzzle), Method::automatic, context),
                       {},
                       {},
                       BitVector(lights, true)};
  classes.representatives = BitMatrix(classes.checks.rows(), lights);
  for (std::size_t i = 0; i < classes.checks.rows(); ++i) {
    classes.representatives.flip(i, detail::first_one(classes.checks.row(i)));
    detail::for_each_one(classes.checks.row(i),
                         [&](std::size_t light) { classes.alone.set(light, false); });
  }
  classes.changes = kernel(classes.checks, context);
  return classes;
}

}  // namespace lightsout
