#include <lightsout/base/detail/resources.hpp>
#include <lightsout/gf2/echelon.hpp>
#include <lightsout/methods/detail/method_table.hpp>
#include <lightsout/nullity/quiet_patterns.hpp>

namespace lightsout {

BitMatrix quiet_patterns(const Puzzle& puzzle, Method method, const Context& context) {
  const Plan plan = plan_solving(puzzle, method);
  require_time(puzzle, plan);
  require_feasible(puzzle, plan, context);
  BitMatrix basis = detail::row_of(plan.method).patterns(puzzle, detail::stage(context, 0, 0.8));
  echelonize(basis, Echelon::reduced, detail::stage(context, 0.8, 1));
  return basis;
}

}  // namespace lightsout
