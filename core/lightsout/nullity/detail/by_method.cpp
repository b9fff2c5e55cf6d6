#include <utility>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/detail/seam.hpp>
#include <lightsout/gf2/echelon.hpp>
#include <lightsout/gf2/linear.hpp>
#include <lightsout/methods/detail/method_table.hpp>
#include <lightsout/nullity/detail/by_method.hpp>
#include <lightsout/nullity/sieve.hpp>

namespace lightsout::detail {
namespace {

// Chasing finds 512 patterns at once, which can make up for a slower start.
Plan plan_patterns(const Puzzle& puzzle, Method method, const Context& context) {
  const Plan plan = plan_solving(puzzle, method);
  if (method != Method::automatic || !row_of(plan.method).solves_for_patterns) return plan;
  const Plan chase = plan_solving(puzzle, Method::chase);
  const auto patterns = static_cast<double>(nullity_by(puzzle, method, stage(context, 0, 0)));
  return chase.seconds < patterns * plan.seconds && fits_in_memory(context, chase.bytes) ? chase
                                                                                         : plan;
}

}  // namespace

std::uint64_t nullity_by(const Puzzle& puzzle, Method method, const Context& context) {
  const Plan plan = plan_nullity(puzzle, method);
  require_feasible(puzzle, plan, context);
  require_time(puzzle, plan);
  if (plan.method != Method::sieve) return row_of(plan.method).nullity(puzzle, context);
  return NullityTable(SizeRange::of(puzzle.grid()->shape), puzzle.grid()->topology, context).at(0);
}

std::uint64_t nullity_by(Puzzle&& puzzle, Method method, const Context& context) {
  if (puzzle.stores_matrix() && plan_nullity(puzzle, method).method == Method::dense) {
    const std::size_t buttons = puzzle.buttons();
    return buttons - rank(std::move(puzzle).matrix(context), context);
  }
  return nullity_by(std::as_const(puzzle), method, context);
}

BitMatrix quiet_patterns_by(const Puzzle& puzzle, Method method, const Context& context) {
  const Plan plan = plan_patterns(puzzle, method, context);
  require_time(puzzle, plan);
  require_feasible(puzzle, plan, context);
  BitMatrix basis = row_of(plan.method).patterns(puzzle, stage(context, 0, 0.8));
  echelonize(basis, Echelon::reduced, stage(context, 0.8, 1));
  return spoilable<"patterns">(std::move(basis), method);
}

}  // namespace lightsout::detail
