#include <utility>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/gf2/linear.hpp>
#include <lightsout/nullity/detail/gcd_method.hpp>
#include <lightsout/nullity/nullity.hpp>
#include <lightsout/nullity/sieve.hpp>
#include <lightsout/solve/detail/chase.hpp>
#include <lightsout/solve/detail/engine.hpp>

namespace lightsout {
namespace {

std::uint64_t nullity_of(BitMatrix matrix, const Context& context) {
  const std::size_t cols = matrix.cols();
  return cols - rank(std::move(matrix), context);
}

}  // namespace

std::uint64_t nullity(const Puzzle& puzzle, Method method, const Context& context) {
  const Plan plan = plan_nullity(puzzle, method);
  require_feasible(puzzle, plan, context);
  switch (plan.method) {
    case Method::gcd:
      return detail::nullity_by_gcd(puzzle.grid()->shape, puzzle.grid()->topology, context);
    case Method::sieve:
      return NullityTable(SizeRange::of(puzzle.grid()->shape), puzzle.grid()->topology, context)
          .at(0);
    case Method::formula:
      return detail::row_col_nullity(puzzle.grid()->shape);
    case Method::chase: {
      BitMatrix system = detail::check_system(*detail::plan_chase(puzzle, context),
                                              detail::stage(context, 0, 0.7));
      return nullity_of(std::move(system), detail::stage(context, 0.7, 1));
    }
    default:
      return nullity_of(puzzle.matrix(context), context);
  }
}

std::uint64_t nullity(Puzzle&& puzzle, Method method, const Context& context) {
  if (puzzle.stores_matrix() && plan_nullity(puzzle, method).method == Method::dense) {
    return nullity_of(std::move(puzzle).matrix(context), context);
  }
  return nullity(std::as_const(puzzle), method, context);
}

}  // namespace lightsout
