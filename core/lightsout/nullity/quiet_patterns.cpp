#include <lightsout/base/detail/resources.hpp>
#include <lightsout/gf2/echelon.hpp>
#include <lightsout/methods/detail/method_table.hpp>
#include <lightsout/nullity/nullity.hpp>
#include <lightsout/nullity/quiet_patterns.hpp>

namespace lightsout {
namespace {

// Chasing finds 512 patterns at once, which can make up for a slower start.
Plan plan_patterns(const Puzzle& puzzle, Method method, const Context& context) {
  const Plan plan = plan_solving(puzzle, method);
  if (method != Method::automatic || !detail::row_of(plan.method).solves_for_patterns) return plan;
  const Plan chase = plan_solving(puzzle, Method::chase);
  const auto patterns = static_cast<double>(nullity(puzzle, method, detail::stage(context, 0, 0)));
  return chase.seconds < patterns * plan.seconds && detail::fits_in_memory(context, chase.bytes)
             ? chase
             : plan;
}

}  // namespace

BitMatrix quiet_patterns(const Puzzle& puzzle, Method method, const Context& context) {
  const Plan plan = plan_patterns(puzzle, method, context);
  require_time(puzzle, plan);
  require_feasible(puzzle, plan, context);
  BitMatrix basis = detail::row_of(plan.method).patterns(puzzle, detail::stage(context, 0, 0.8));
  echelonize(basis, Echelon::reduced, detail::stage(context, 0.8, 1));
  return basis;
}

}  // namespace lightsout
