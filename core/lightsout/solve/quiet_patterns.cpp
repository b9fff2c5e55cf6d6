#include <lightsout/base/detail/resources.hpp>
#include <lightsout/gf2/echelon.hpp>
#include <lightsout/gf2/linear.hpp>
#include <lightsout/solve/detail/chase.hpp>
#include <lightsout/solve/detail/cost.hpp>
#include <lightsout/solve/detail/engine.hpp>
#include <lightsout/solve/quiet_patterns.hpp>

namespace lightsout {
namespace {

BitMatrix any_basis(const Puzzle& puzzle, Method method, const Context& context) {
  const Shape shape = Layout::of_buttons(puzzle).shape();
  if (method == Method::gcd) return detail::polynomial_patterns(shape, context);
  if (method == Method::formula) return detail::row_col_patterns(shape, context);
  require_feasible(puzzle, plan_nullity(puzzle, method), context);
  if (method == Method::dense) return kernel(puzzle.matrix(context), context);
  const auto chase = detail::plan_chase(puzzle, context);
  const BitMatrix free_presses =
      kernel(detail::check_system(*chase, detail::stage(context, 0, 0.5)),
             detail::stage(context, 0.5, 0.7));
  return detail::chase_out(*chase, free_presses, detail::stage(context, 0.7, 1));
}

}  // namespace

BitMatrix quiet_patterns(const Puzzle& puzzle, Method method, const Context& context) {
  detail::require_time(puzzle, detail::plan_solving(puzzle, method));
  BitMatrix basis =
      any_basis(puzzle, solving_method(puzzle, method), detail::stage(context, 0, 0.8));
  echelonize(basis, Echelon::reduced, detail::stage(context, 0.8, 1));
  return basis;
}

}  // namespace lightsout
