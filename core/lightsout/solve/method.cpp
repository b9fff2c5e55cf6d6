#include <algorithm>

#include <fmt/core.h>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/gf2/detail/layout.hpp>
#include <lightsout/nullity/detail/gcd_method.hpp>
#include <lightsout/puzzle/geometry.hpp>
#include <lightsout/solve/detail/chase.hpp>
#include <lightsout/solve/method.hpp>

namespace lightsout {
namespace {

bool is_whole_flat_grid(const Puzzle& puzzle, Rule::Kind kind) {
  const Grid* grid = puzzle.grid();
  return grid != nullptr && grid->rule.kind() == kind && !grid->mask && grid->shape.layers == 1 &&
         rings_of(grid->topology);
}

void require_whole_flat_grid(const Puzzle& puzzle, Rule::Kind kind, Method method) {
  if (is_whole_flat_grid(puzzle, kind)) return;
  const Grid* grid = puzzle.grid();
  std::string misfit = "a solid";
  if (grid == nullptr) {
    misfit = "a graph or a list of buttons";
  } else if (grid->rule.kind() != kind) {
    misfit = fmt::format("the {} rule", grid->rule.name());
  } else if (grid->mask) {
    misfit = "a mask";
  } else if (!rings_of(grid->topology)) {
    misfit = describe(puzzle);
  }
  throw InputError(fmt::format(
      "the {} method does not fit {}: it takes the {} rule on a flat board without holes",
      name_of(method), misfit, Rule(kind).name()));
}

// As doubles, since a grid may have more cells than a word can count.
std::pair<double, double> lights_and_buttons(const Puzzle& puzzle) {
  const Grid* grid = puzzle.grid();
  if (grid == nullptr || grid->mask) return {puzzle.lights(), puzzle.buttons()};
  const double cells = static_cast<double>(grid->shape.rows) *
                       static_cast<double>(grid->shape.cols) *
                       static_cast<double>(grid->shape.layers);
  return {cells, cells};
}

double elimination_seconds(double rows, double cols) {
  return 3e-7 + rows * cols * (1e-10 + 3e-14 * std::min(rows, cols));
}

Plan plan_dense(const Puzzle& puzzle) {
  const auto [lights, buttons] = lights_and_buttons(puzzle);
  return {Method::dense, elimination_seconds(lights, buttons),
          detail::matrix_bytes(lights, buttons), true};
}

Plan plan_chase(const Puzzle& puzzle) {
  const detail::ChaseSize size = detail::estimate_chase(puzzle);
  const double passes = std::ceil(size.free_buttons / kernels::kLineBits);
  return {Method::chase,
          2e-6 + passes * size.additions * 5e-10 +
              elimination_seconds(size.free_buttons, size.free_buttons),
          size.bytes + detail::matrix_bytes(size.free_buttons, size.free_buttons), true};
}

Plan plan_gcd(const Grid& grid) {
  const double degree = detail::gcd_degree_bound(grid.shape, grid.topology);
  return {Method::gcd, 1e-6 + degree * (4e-9 + 1e-13 * degree), 2 * degree, false};
}

// The sieve's cost lies in the periods' divisors, which are not known here: this is its mean.
constexpr Plan kSievePlan = {Method::sieve, 3e-5, 0, false};

Method dense_or_chase(const Puzzle& puzzle) {
  if (puzzle.stores_matrix()) return Method::dense;
  return plan_chase(puzzle).seconds < plan_dense(puzzle).seconds ? Method::chase : Method::dense;
}

Method best_method(const Puzzle& puzzle) {
  if (is_whole_flat_grid(puzzle, Rule::Kind::plus)) {
    return plan_gcd(*puzzle.grid()).seconds < kSievePlan.seconds ? Method::gcd : Method::sieve;
  }
  if (is_whole_flat_grid(puzzle, Rule::Kind::row_col)) return Method::formula;
  return dense_or_chase(puzzle);
}

}  // namespace

Plan plan_nullity(const Puzzle& puzzle, Method method) {
  if (method == Method::automatic) method = best_method(puzzle);
  if (method == Method::gcd || method == Method::sieve) {
    require_whole_flat_grid(puzzle, Rule::Kind::plus, method);
    return method == Method::gcd ? plan_gcd(*puzzle.grid()) : kSievePlan;
  }
  if (method == Method::formula) {
    require_whole_flat_grid(puzzle, Rule::Kind::row_col, method);
    return {method, 1e-7, 0, false};
  }
  return method == Method::chase ? plan_chase(puzzle) : plan_dense(puzzle);
}

Method second_method(const Puzzle& puzzle, Method first) {
  const Method best = best_method(puzzle);
  if (first == Method::automatic) first = best;
  if (first != best) return best;
  if (first == Method::sieve) return Method::gcd;
  if (first == Method::gcd) return Method::sieve;
  return first == Method::dense ? Method::chase : Method::dense;
}

Method solving_method(const Puzzle& puzzle, Method method) {
  const bool plus_grid =
      is_whole_flat_grid(puzzle, Rule::Kind::plus) && rings_of(puzzle.grid()->topology) == Rings{};
  if (method == Method::automatic) {
    if (is_whole_flat_grid(puzzle, Rule::Kind::row_col)) return Method::formula;
    // Up to here, one product is the fastest way through many boards.
    constexpr std::size_t kMostDenseCells = 1024;
    if (std::max(puzzle.lights(), puzzle.buttons()) <= kMostDenseCells) return Method::dense;
    return plus_grid ? Method::gcd : dense_or_chase(puzzle);
  }
  plan_nullity(puzzle, method);
  if (method == Method::sieve) throw InputError("the sieve method gives only the nullity");
  if (method == Method::gcd && !plus_grid) {
    throw InputError(fmt::format("the gcd method gives only the nullity of a {}",
                                 name_of(puzzle.grid()->topology)));
  }
  return method;
}

Method second_solving_method(const Puzzle& puzzle, Method first) {
  const Method best = solving_method(puzzle);
  if (first != best && first != Method::automatic) return best;
  return best == Method::dense || best == Method::gcd ? Method::chase : Method::dense;
}

void require_feasible(const Puzzle& puzzle, const Plan& plan, const Context& context) {
  if (detail::fits_in_memory(context, plan.bytes)) return;
  detail::require_memory(
      context, plan.bytes,
      fmt::format("the {} method on {}", name_of(plan.method), describe(puzzle)));
}

}  // namespace lightsout
