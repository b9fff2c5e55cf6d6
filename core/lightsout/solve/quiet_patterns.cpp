#include <fmt/core.h>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/gf2/echelon.hpp>
#include <lightsout/gf2/linear.hpp>
#include <lightsout/solve/detail/chase.hpp>
#include <lightsout/solve/quiet_patterns.hpp>

namespace lightsout {

BitMatrix quiet_patterns(const Puzzle& puzzle, Method method, const Context& context) {
  Plan plan = plan_nullity(puzzle, method);
  if (plan.method != Method::dense && plan.method != Method::chase) {
    if (method != Method::automatic) {
      throw InputError(fmt::format("the {} method gives no patterns", name_of(method)));
    }
    plan = plan_nullity(puzzle, plan.method == Method::formula ? Method::dense : Method::chase);
  }
  require_feasible(puzzle, plan, context);
  if (plan.method == Method::dense) return kernel(puzzle.matrix(context), context);

  const auto chase = detail::plan_chase(puzzle, context);
  const BitMatrix free_presses =
      kernel(detail::check_system(*chase, detail::stage(context, 0, 0.4)),
             detail::stage(context, 0.4, 0.6));
  BitMatrix basis = detail::chase_out(*chase, free_presses, detail::stage(context, 0.6, 0.8));
  echelonize(basis, Echelon::reduced, detail::stage(context, 0.8, 1));
  return basis;
}

}  // namespace lightsout
