#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include <lightsout/base/detail/duration.hpp>
#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/detail/seam.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/modular/detail/spectrum.hpp>
#include <lightsout/modular/determinant.hpp>

namespace lightsout::modular {

namespace {

std::string job_of(const Puzzle& puzzle) {
  return "the determinant of " + describe(puzzle.frame());
}

Method choose(const Puzzle& puzzle, Method method) {
  const bool has_axes = AxisPair::of(puzzle).has_value();
  if (method == Method::automatic) return has_axes ? Method::gcd : Method::dense;
  if (method == Method::dense || (method == Method::gcd && has_axes)) return method;
  throw InputError(
      fmt::format("the {} method does not give {}; choose dense", name_of(method), job_of(puzzle)));
}

// The determinant has about a bit for each cell.
Plan plan_by(const Puzzle& puzzle, Method method) {
  if (method == Method::dense) {
    const auto cells = static_cast<double>(puzzle.buttons());
    return {method, 1e-5 + 2e-9 * std::pow(cells, 3) + 1e-12 * std::pow(cells, 4),
            40 * cells * cells};
  }
  const AxisPair axes = *AxisPair::of(puzzle);
  const auto side = static_cast<double>(axes.shorter.cells);
  const double words = side * static_cast<double>(axes.longer.cells) / 16;
  return {method, 1e-5 + words * (gcd_seconds(side) + 1e-9 * words), 64 * words + 1e3 * side};
}

Integer by_elimination(const Puzzle& puzzle) {
  Owner<fmpz_mat_struct, fmpz_mat_clear> matrix(fmpz_mat_init, puzzle.lights(), puzzle.buttons());
  puzzle.for_each_button([&](std::size_t button, std::span<const Effect> effects) {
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
  puzzle.for_each_button([&](std::size_t button, std::span<const Effect> effects) {
    for (const auto& [light, amount] : effects)
      rows[button][light] = field.add(rows[button][light], field.of(amount));
  });
  Residue product = 1;
  for (auto top = rows.begin(); top != rows.end(); ++top) {
    lightsout::detail::report_progress(context, 0);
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
  if (puzzle.frame().grid() == nullptr && puzzle.lights() != puzzle.buttons())
    throw InputError(describe(puzzle.frame()) + " has no determinant, which takes as many of each");
  Plan plan = plan_by(puzzle, choose(puzzle, options.method));
  if (options.check) {
    const auto cells = static_cast<double>(puzzle.buttons());
    plan.seconds += 1e-9 * std::pow(cells, 3);
    plan.bytes += sizeof(Residue) * cells * cells;
  }
  if (!lightsout::detail::fits_in_memory(context, plan.bytes))
    lightsout::detail::require_memory(context, plan.bytes, job_of(puzzle));
  return plan;
}

std::string determinant(const Puzzle& puzzle, std::optional<Residue> modulus,
                        const Options& options, const Context& context) {
  if (modulus) modulus = Ring(*modulus).modulus();
  const Plan plan = plan_determinant(puzzle, options, context);
  if (lightsout::detail::is_hopeless(plan.seconds))
    lightsout::detail::require_time(plan.seconds, job_of(puzzle));
  const Integer value = lightsout::detail::spoilable<"determinant">(
      plan.method == Method::gcd ? determinant_by_resultant(*AxisPair::of(puzzle), context)
                                 : by_elimination(puzzle));
  if (options.check && !agrees_mod_prime(puzzle, value, context))
    throw CheckError(job_of(puzzle) + " is not what elimination mod a prime gives");
  return modulus ? std::to_string(fmpz_fdiv_ui(value, *modulus)) : digits_of(value);
}

}  // namespace lightsout::modular
