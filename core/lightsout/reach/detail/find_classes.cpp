#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/detail/seam.hpp>
#include <lightsout/gf2/detail/storage.hpp>
#include <lightsout/gf2/linear.hpp>
#include <lightsout/nullity/detail/by_method.hpp>
#include <lightsout/reach/detail/find_classes.hpp>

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

}  // namespace lightsout::detail
