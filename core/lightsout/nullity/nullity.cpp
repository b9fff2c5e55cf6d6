#include <utility>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/gf2/linear.hpp>
#include <lightsout/nullity/detail/gcd_method.hpp>
#include <lightsout/nullity/nullity.hpp>
#include <lightsout/nullity/sieve.hpp>
#include <lightsout/solve/detail/components.hpp>
#include <lightsout/solve/detail/cost.hpp>
#include <lightsout/solve/detail/engine.hpp>

namespace lightsout {
namespace {

std::uint64_t nullity_of(BitMatrix matrix, const Context& context) {
  const std::size_t cols = matrix.cols();
  return cols - rank(std::move(matrix), context);
}

std::uint64_t nullity_of(std::unique_ptr<detail::Chase> chase, const Context& context) {
  BitMatrix system = detail::check_system(*chase, detail::stage(context, 0, 0.7));
  chase.reset();
  return nullity_of(std::move(system), detail::stage(context, 0.7, 1));
}

std::uint64_t nullity_by_chase(const Puzzle& puzzle, const Context& context) {
  std::unique_ptr<detail::Chase> chase = detail::plan_chase(puzzle, context);
  const std::vector<detail::Part> parts = detail::parts_worth_splitting(puzzle, *chase, context);
  if (parts.empty()) return nullity_of(std::move(chase), context);
  chase.reset();
  std::uint64_t sum = 0;
  detail::for_each_part(parts.size(), context, [&](std::size_t index, const Context& staged) {
    sum += nullity_of(detail::plan_chase(parts[index].puzzle, staged), staged);
  });
  return sum;
}

}  // namespace

std::uint64_t nullity(const Puzzle& puzzle, Method method, const Context& context) {
  const Plan plan = plan_nullity(puzzle, method);
  require_feasible(puzzle, plan, context);
  detail::require_time(puzzle, plan);
  switch (plan.method) {
    case Method::gcd:
      return detail::nullity_by_gcd(puzzle.grid()->shape, puzzle.grid()->topology, context);
    case Method::sieve:
      return NullityTable(SizeRange::of(puzzle.grid()->shape), puzzle.grid()->topology, context)
          .at(0);
    case Method::formula:
      return detail::row_col_nullity(puzzle.grid()->shape);
    case Method::chase:
      return nullity_by_chase(puzzle, context);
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
