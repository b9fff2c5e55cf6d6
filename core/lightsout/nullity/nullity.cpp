#include <utility>

#include <lightsout/gf2/linear.hpp>
#include <lightsout/methods/detail/method_table.hpp>
#include <lightsout/nullity/nullity.hpp>
#include <lightsout/nullity/sieve.hpp>

namespace lightsout {

std::uint64_t nullity(const Puzzle& puzzle, Method method, const Context& context) {
  const Plan plan = plan_nullity(puzzle, method);
  require_feasible(puzzle, plan, context);
  require_time(puzzle, plan);
  if (plan.method != Method::sieve) return detail::row_of(plan.method).nullity(puzzle, context);
  return NullityTable(SizeRange::of(puzzle.grid()->shape), puzzle.grid()->topology, context).at(0);
}

std::uint64_t nullity(Puzzle&& puzzle, Method method, const Context& context) {
  if (puzzle.stores_matrix() && plan_nullity(puzzle, method).method == Method::dense) {
    const std::size_t buttons = puzzle.buttons();
    return buttons - rank(std::move(puzzle).matrix(context), context);
  }
  return nullity(std::as_const(puzzle), method, context);
}

}  // namespace lightsout
