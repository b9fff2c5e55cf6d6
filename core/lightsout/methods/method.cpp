#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/detail/text.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/gf2/detail/polynomials.hpp>
#include <lightsout/methods/detail/band.hpp>
#include <lightsout/methods/detail/chase.hpp>
#include <lightsout/methods/detail/engine.hpp>
#include <lightsout/puzzle/geometry.hpp>

namespace lightsout {
namespace {

using detail::MethodRow;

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

Plan plan_gcd(const Puzzle& puzzle) {
  const double degree = detail::gcd_degree_bound(puzzle.grid()->shape, puzzle.grid()->topology);
  return {Method::gcd, 1e-6 + 4e-9 * degree + detail::euclid_seconds(degree), 4 * degree, false};
}

// The shortcuts for a square's nullity give no solution, so this gcd has the full degree.
Plan plan_extended_gcd(const Puzzle& puzzle) {
  const Shape& shape = puzzle.grid()->shape;
  const auto cols = static_cast<double>(shape.cols);
  const auto shorter = static_cast<double>(std::min(shape.rows, shape.cols));
  return {Method::gcd, 1e-6 + 3 * cols / shorter * detail::euclid_seconds(shorter),
          4 * (cols + shorter), false};
}

// The sieve's cost lies in the periods' divisors, which are not known here: this is its mean.
Plan plan_sieve(const Puzzle& /*puzzle*/) { return {Method::sieve, 3e-5, 0, false}; }
Plan plan_formula(const Puzzle& /*puzzle*/) { return {Method::formula, 1e-7, 0, false}; }

// The width is not known here, so this is for a tree.
Plan plan_narrow(const Puzzle& puzzle) {
  const double buttons = lights_and_buttons(puzzle).second;
  return {Method::narrow, 1e-5 + 1e-6 * buttons, 150 * buttons, false};
}

template <Plan (*Planner)(const Puzzle&, bool), bool WillSolve>
Plan plan_transfer(const Puzzle& puzzle) {
  return Planner(puzzle, WillSolve);
}

std::uint64_t gcd_nullity(const Puzzle& puzzle, const Context& context) {
  return detail::nullity_by_gcd(puzzle.grid()->shape, puzzle.grid()->topology, context);
}

// Up to here, one product with the dense inverse is the fastest way through many boards.
constexpr std::size_t kMostDenseCells = 1024;

// For a method that `auto` never takes.
constexpr std::size_t kNeverPays = SIZE_MAX;

constexpr auto kMethods = std::to_array<MethodRow>({
    {.name = "auto", .value = Method::automatic},
    {.name = "dense",
     .value = Method::dense,
     .for_nullity = {.plan = plan_dense, .checked_by = Method::chase},
     .for_solving = {.plan = plan_dense, .checked_by = Method::chase},
     .nullity = detail::dense_nullity,
     .engine = detail::dense_engine,
     .patterns = detail::dense_patterns},
    {.name = "chase",
     .value = Method::chase,
     .for_nullity = {.plan = plan_chase, .checked_by = Method::dense},
     .for_solving = {.plan = plan_chase,
                     .checked_by = Method::dense,
                     .pays_above = kMostDenseCells},
     .nullity = detail::chase_nullity,
     .engine = detail::chase_engine,
     .patterns = detail::chase_patterns},
    {.name = "gcd",
     .value = Method::gcd,
     .only_rule = Rule::Kind::plus,
     .for_nullity = {.plan = plan_gcd, .checked_by = Method::sieve},
     .for_solving = {.plan = plan_extended_gcd,
                     .checked_by = Method::chase,
                     .pays_above = kMostDenseCells,
                     .takes_rings = false},
     .nullity = gcd_nullity,
     .engine = detail::gcd_engine,
     .patterns = detail::gcd_patterns},
    {.name = "sieve",
     .value = Method::sieve,
     .only_rule = Rule::Kind::plus,
     .for_nullity = {.plan = plan_sieve, .checked_by = Method::gcd}},
    {.name = "formula",
     .value = Method::formula,
     .only_rule = Rule::Kind::row_col,
     .for_nullity = {.plan = plan_formula, .checked_by = Method::dense},
     .for_solving = {.plan = plan_formula, .checked_by = Method::dense},
     .nullity = detail::row_col_nullity,
     .engine = detail::row_col_engine,
     .patterns = detail::row_col_patterns},
    {.name = "narrow",
     .value = Method::narrow,
     .for_nullity = {.plan = plan_narrow, .pays_above = kNeverPays},
     .for_solving = {.plan = plan_narrow, .pays_above = kNeverPays},
     .nullity = detail::narrow_nullity,
     .engine = detail::narrow_engine,
     .patterns = detail::narrow_patterns,
     .solves_for_patterns = true},
    {.name = "roots",
     .value = Method::roots,
     .suits = detail::suits_roots,
     .takes = "the plus rule on a cube, or a 3x3 stencil that is symmetric in both axes, with a "
              "side up to 2^28,",
     .for_nullity = {.plan = detail::plan_roots, .pays_above = kMostDenseCells},
     .nullity = detail::roots_nullity},
    {.name = "polynomial",
     .value = Method::polynomial,
     .suits = detail::suits_polynomial,
     .takes = "a stencil that goes round a ring, or one cell to both sides, on a side up to 2^28,",
     .for_nullity = {.plan = plan_transfer<detail::plan_polynomial, false>,
                     .pays_above = kMostDenseCells},
     .for_solving = {.plan = plan_transfer<detail::plan_polynomial, true>,
                     .pays_above = kMostDenseCells},
     .nullity = detail::polynomial_nullity,
     .engine = detail::polynomial_engine,
     .patterns = detail::polynomial_patterns,
     .solves_for_patterns = true},
    {.name = "strip",
     .value = Method::strip,
     .suits = detail::suits_strip,
     .takes = "a stencil",
     .for_nullity = {.plan = plan_transfer<detail::plan_strip, false>,
                     .pays_above = kMostDenseCells},
     .for_solving = {.plan = plan_transfer<detail::plan_strip, true>,
                     .pays_above = kMostDenseCells},
     .nullity = detail::strip_nullity,
     .engine = detail::strip_engine,
     .patterns = detail::strip_patterns,
     .solves_for_patterns = true},
});

using TermsOf = MethodRow::Terms MethodRow::*;

bool answers(const MethodRow& row, TermsOf question, const Puzzle& puzzle) {
  if ((row.*question).plan == nullptr) return false;
  if (!row.only_rule) return row.suits == nullptr || row.suits(puzzle);
  const Grid* grid = puzzle.grid();
  if (grid == nullptr || grid->rule.kind() != row.only_rule || grid->mask || grid->shape.layers > 1)
    return false;
  const std::optional<Rings> rings = rings_of(grid->topology);
  return rings && ((row.*question).takes_rings || rings == Rings{});
}

[[noreturn]] void refuse(const MethodRow& row, const Puzzle& puzzle) {
  const Grid* grid = puzzle.grid();
  if (fits(row.value, puzzle)) {
    throw InputError(
        fmt::format("the {} method gives only the nullity{}", row.name,
                    row.engine != nullptr ? fmt::format(" of a {}", name_of(grid->topology)) : ""));
  }
  if (!row.only_rule) {
    throw InputError(
        fmt::format("the {} method does not fit {}: it takes {} on a grid, cylinder or torus that "
                    "is flat and has no holes",
                    row.name, describe(puzzle), row.takes));
  }
  std::string misfit = describe(puzzle);
  if (grid == nullptr) {
    misfit = "a graph or a list of buttons";
  } else if (grid->rule.kind() != row.only_rule) {
    misfit = fmt::format("the {} rule", grid->rule.name());
  } else if (grid->mask || grid->shape.layers > 1) {
    misfit = grid->mask ? "a mask" : "a solid";
  }
  throw InputError(fmt::format(
      "the {} method does not fit {}: it takes the {} rule on a flat board without holes", row.name,
      misfit, Rule(row.only_rule.value()).name()));
}

// A method that is proved for the puzzle's rule comes before a general one; then time decides.
Plan best_plan(TermsOf question, const Puzzle& puzzle, Method except = Method::automatic) {
  if (puzzle.stores_matrix()) return plan_dense(puzzle);
  const auto [lights, buttons] = lights_and_buttons(puzzle);
  const double cells = std::max(lights, buttons);
  std::optional<Plan> best;
  const auto consider = [&](const MethodRow& row) {
    const MethodRow::Terms& terms = row.*question;
    if (row.value == except || terms.pays_above == kNeverPays ||
        (terms.pays_above > 0 && cells <= static_cast<double>(terms.pays_above)) ||
        !answers(row, question, puzzle))
      return;
    if (const Plan plan = terms.plan(puzzle); !best || plan.seconds < best->seconds) best = plan;
  };
  if (const Grid* grid = puzzle.grid()) {
    for (const MethodRow& row : kMethods) {
      if (row.only_rule == grid->rule.kind()) consider(row);
    }
  }
  if (!best) {
    for (const MethodRow& row : kMethods) {
      if (!row.only_rule) consider(row);
    }
  }
  return best ? *best : plan_dense(puzzle);
}

Plan plan_for(TermsOf question, const Puzzle& puzzle, Method method) {
  if (method == Method::automatic) return best_plan(question, puzzle);
  const MethodRow& row = detail::row_of(method);
  if (!answers(row, question, puzzle)) refuse(row, puzzle);
  return (row.*question).plan(puzzle);
}

Method checking_method(TermsOf question, const Puzzle& puzzle, Method first) {
  // Chasing may hand a puzzle to the narrow method, which would then check itself.
  if (first == Method::narrow) return Method::dense;
  const Method best = best_plan(question, puzzle).method;
  if (first != best && first != Method::automatic) return best;
  const Method named = (detail::row_of(best).*question).checked_by;
  return named != Method::automatic ? named : best_plan(question, puzzle, best).method;
}

std::string describe(const Puzzle& puzzle, const Plan& plan) {
  return fmt::format("the {} method on {}", name_of(plan.method), describe(puzzle));
}

}  // namespace

const MethodRow& detail::row_of(Method method) {
  for (const MethodRow& row : kMethods) {
    if (row.value == method) return row;
  }
  throw InputError("a method is outside its enumeration");
}

Method method_named(std::string_view name) {
  return detail::find_named(kMethods, name, "method").value;
}

std::string_view name_of(Method method) { return detail::row_of(method).name; }

std::vector<std::string_view> method_names() { return detail::names_in(kMethods); }

bool can_solve(Method method) {
  return method == Method::automatic || detail::row_of(method).engine != nullptr;
}

bool fits(Method method, const Puzzle& puzzle) {
  return method == Method::automatic ||
         answers(detail::row_of(method), &MethodRow::for_nullity, puzzle);
}

Plan plan_nullity(const Puzzle& puzzle, Method method) {
  if (detail::is_long_strip(puzzle)) return detail::plan_long_strip(puzzle, method);
  return plan_for(&MethodRow::for_nullity, puzzle, method);
}

Method second_method(const Puzzle& puzzle, Method first) {
  if (detail::is_long_strip(puzzle)) return detail::second_long_method(puzzle, first);
  return checking_method(&MethodRow::for_nullity, puzzle, first);
}

Method solving_method(const Puzzle& puzzle, Method method) {
  return plan_solving(puzzle, method).method;
}

Plan plan_solving(const Puzzle& puzzle, Method method) {
  // It has no cells to solve, and says so.
  if (detail::is_long_strip(puzzle)) puzzle.buttons();
  return plan_for(&MethodRow::for_solving, puzzle, method);
}

Method second_solving_method(const Puzzle& puzzle, Method first) {
  return checking_method(&MethodRow::for_solving, puzzle, first);
}

double board_seconds(const Puzzle& puzzle) {
  return 5e-7 + 5e-9 * static_cast<double>(puzzle.buttons());
}

void require_feasible(const Puzzle& puzzle, const Plan& plan, const Context& context) {
  if (!detail::fits_in_memory(context, plan.bytes))
    detail::require_memory(context, plan.bytes, describe(puzzle, plan));
}

void require_within_limits(const Puzzle& puzzle, const Plan& plan, const Context& context) {
  detail::require_within_limits(
      plan, [&] { return describe(puzzle, plan); }, context);
}

}  // namespace lightsout
