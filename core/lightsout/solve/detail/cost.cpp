#include <algorithm>

#include <fmt/core.h>

#include <lightsout/base/detail/duration.hpp>
#include <lightsout/solve/detail/cost.hpp>

namespace lightsout::detail {

Plan plan_solving(const Puzzle& puzzle, Method method) {
  Plan plan = plan_nullity(puzzle, solving_method(puzzle, method));
  if (plan.method != Method::gcd) return plan;
  // The shortcuts for a square's nullity give no solution, so this gcd has the full degree.
  const Shape& shape = puzzle.grid()->shape;
  const auto cols = static_cast<double>(shape.cols);
  plan.seconds = 1e-6 + 3e-13 * cols * static_cast<double>(std::min(shape.rows, shape.cols));
  plan.bytes = 4 * cols;
  return plan;
}

double board_seconds(const Puzzle& puzzle) {
  return 5e-7 + 5e-9 * static_cast<double>(puzzle.buttons());
}

void require_time(const Puzzle& puzzle, const Plan& plan) {
  if (!is_hopeless(plan.seconds)) return;
  require_time(plan.seconds,
               fmt::format("the {} method on {}", name_of(plan.method), describe(puzzle)));
}

}  // namespace lightsout::detail
