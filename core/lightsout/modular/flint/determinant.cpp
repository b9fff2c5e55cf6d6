#include <algorithm>
#include <cmath>
#include <numbers>

#include <fmt/core.h>

#include <lightsout/base/cost.hpp>
#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/detail/seam.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/modular/determinant.hpp>
#include <lightsout/modular/flint/spectrum.hpp>

namespace lightsout::modular {

namespace {

std::string job_of(const Puzzle& puzzle) { return "the determinant of " + describe(puzzle); }

Method choose(const Puzzle& puzzle, Method method) {
  const bool has_axes = AxisPair::of(puzzle).has_value();
  if (method == Method::automatic) return has_axes ? Method::gcd : Method::dense;
  if (method == Method::dense || (method == Method::gcd && has_axes)) return method;
  throw InputError(
      fmt::format("the {} method does not give {}; choose dense", name_of(method), job_of(puzzle)));
}

// FLINT holds the matrix a few times over, and the solution of a system, whose numbers are as long
// as the determinant. An entry past 62 bits is an object of its own.
double elimination_bytes(const Puzzle& puzzle) {
  // So many are refused whatever their entries are.
  constexpr double kTooManyCells = 1e6;
  const auto cells = static_cast<double>(puzzle.buttons());
  double largest = 1;
  if ((puzzle.grid() == nullptr || puzzle.grid()->rule.has_amounts()) && cells < kTooManyCells) {
    puzzle.for_each_effect([&](std::size_t /*button*/, std::span<const Effect> effects) {
      for (const Effect& effect : effects)
        largest = std::max(largest, std::abs(static_cast<double>(effect.amount)));
    });
  }
  const double bits = std::log2(largest);
  return cells * cells * (50 + bits + (bits >= 62 ? 64 : 0));
}

// The longer axis's polynomial is held modulo the shorter's. Its coefficients grow as its value at
// the largest root does, and products and the resultant were measured at 22 bytes for each bit.
double resultant_bytes(const AxisPair& axes) {
  const auto degree_of = [](const Axis& axis) {
    return static_cast<double>(axis.is_ring ? axis.cells / 2 + 2 : axis.cells);
  };
  const double degree = degree_of(axes.shorter);
  const double steps = degree_of(axes.longer);
  const double root =
      axes.centre + (axes.shorter.is_ring ? 2 : 2 * std::cos(std::numbers::pi / (degree + 1)));
  const double bits_per_step = root > 2.01 ? std::acosh(root / 2) / std::numbers::ln2 : 0;
  return 28 * degree * (bits_per_step * steps + degree + 64);
}

// The determinant has about a bit for each cell.
Plan plan_by(const Puzzle& puzzle, Method method) {
  if (method == Method::dense) {
    const auto cells = static_cast<double>(puzzle.buttons());
    return {method, 1e-5 + 2e-9 * std::pow(cells, 3) + 1e-12 * std::pow(cells, 4),
            elimination_bytes(puzzle)};
  }
  const AxisPair axes = *AxisPair::of(puzzle);
  const auto side = static_cast<double>(axes.shorter.cells);
  const double words = side * static_cast<double>(axes.longer.cells) / 16;
  return {method, 1e-5 + words * (gcd_seconds(side) + 1e-9 * words), resultant_bytes(axes)};
}

Integer by_elimination(const Puzzle& puzzle) {
  Owner<fmpz_mat_struct, fmpz_mat_clear> matrix(fmpz_mat_init, puzzle.lights(), puzzle.buttons());
  puzzle.for_each_effect([&](std::size_t button, std::span<const Effect> effects) {
    for (const auto& [light, amount] : effects) {
      fmpz* entry = fmpz_mat_entry(matrix, static_cast<slong>(light), static_cast<slong>(button));
      fmpz_add_si(entry, entry, amount);
    }
  });
  Integer determinant;
  fmpz_mat_det(determinant, matrix);
  return determinant;
}

// A check that shares no code with FLINT's determinant: elimination mod one large prime.
bool agrees_mod_prime(const Puzzle& puzzle, const Integer& determinant, const Context& context) {
  const Ring field(4'294'967'291);
  Rows rows(puzzle.buttons(), Vector(puzzle.lights()));
  puzzle.for_each_effect([&](std::size_t button, std::span<const Effect> effects) {
    for (const auto& [light, amount] : effects)
      rows[button][light] = field.add(rows[button][light], field.of(amount));
  });
  Residue product = 1;
  for (auto top = rows.begin(); top != rows.end(); ++top) {
    detail::report_progress(context, 0);
    const std::size_t col = top - rows.begin();
    const auto found =
        std::find_if(top, rows.end(), [&](const Vector& row) { return row[col] != 0; });
    if (found == rows.end()) return fmpz_fdiv_ui(determinant, field.modulus()) == 0;
    if (found != top) std::swap(*found, *top), product = field.negate(product);
    product = field.multiply(product, (*top)[col]);
    const Residue factor = field.negate(field.inverse((*top)[col]));
    for (auto row = top + 1; row != rows.end(); ++row)
      field.add_multiple(*row, *top, field.multiply((*row)[col], factor));
  }
  return fmpz_fdiv_ui(determinant, field.modulus()) == product;
}

}  // namespace

Plan plan_determinant(const Puzzle& puzzle, const Options& options, const Context& context) {
  if (puzzle.grid() == nullptr && puzzle.lights() != puzzle.buttons())
    throw InputError(describe(puzzle) + " has no determinant, which takes as many of each");
  Plan plan = plan_by(puzzle, choose(puzzle, options.method));
  if (options.check) {
    const auto cells = static_cast<double>(puzzle.buttons());
    plan.seconds += 1e-9 * std::pow(cells, 3);
    plan.bytes += sizeof(Residue) * cells * cells;
  }
  if (!detail::fits_in_memory(context, plan.bytes))
    detail::require_memory(context, plan.bytes, job_of(puzzle));
  return plan;
}

Count determinant(const Puzzle& puzzle, std::optional<Residue> modulus, const Options& options,
                  const Context& context) {
  if (modulus) modulus = Ring(*modulus).modulus();
  const Plan plan = plan_determinant(puzzle, options, context);
  detail::require_within_limits(
      plan, [&] { return job_of(puzzle); }, context);
  const Integer value = detail::spoilable<"determinant">(
      plan.method == Method::gcd ? determinant_by_resultant(*AxisPair::of(puzzle), context)
                                 : by_elimination(puzzle));
  if (options.check && !agrees_mod_prime(puzzle, value, context))
    throw CheckError(job_of(puzzle) + " is not what elimination mod a prime gives");
  return modulus ? Count::of(fmpz_fdiv_ui(value, *modulus)) : count_of(value);
}

}  // namespace lightsout::modular
