#include <algorithm>

#include <fmt/core.h>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/detail/seam.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/modular/nullity.hpp>
#include <lightsout/modular/system.hpp>
#include <lightsout/nullity/sieve.hpp>

namespace lightsout::modular {

namespace {

bool is_polynomial(Method method) { return method == Method::gcd || method == Method::sieve; }

std::optional<AxisPair> axes_of(const Puzzle& puzzle) {
  if constexpr (kHasFlint) return AxisPair::of(puzzle);
  return std::nullopt;
}

bool fits_sieve(const AxisPair& axes) {
  return axes.centre == 1 && axes.shorter.cells == axes.longer.cells && !axes.shorter.is_ring &&
         !axes.longer.is_ring;
}

// The quiet patterns are the seeds' presses less those that the checks tell apart.
std::uint64_t kernel_exponent(const Puzzle& puzzle, const Ring& ring, Method method,
                              const Context& context) {
  const PrimePower& part = ring.parts()[0];
  require_within_limits(plan_elimination(puzzle, ring, method), puzzle, ring, context);
  const Chase chase(puzzle, ring,
                    method == Method::dense ? Chase::Seeds::all : Chase::Seeds::fewest, context);
  const std::size_t seeds = chase.seeds().size();
  // What a sparse elimination leaves is the prime times a sparse system, which counts mod less.
  if (chase.is_eliminated() && chase.live_seeds() > 0) {
    IntegerMatrix rest{chase.live_checks(), chase.buttons()};
    for (std::size_t check = 0; check < rest.rows; ++check) {
      for (const auto& [button, amount] : chase.terms_of(chase.checks()[check]))
        rest.entries.push_back({check, button, amount / part.prime});
    }
    return seeds +
           kernel_exponent(Puzzle(std::move(rest)), ring.mod(part.value / part.prime), method,
                           context) -
           (chase.buttons() - seeds) * (part.exponent - 1);
  }
  admit(chase, puzzle, method, context);
  const Rows system = chase.small_system(context);
  if (part.exponent == 1) return seeds - rank_of(system, chase.live_seeds(), ring);
  const Howell form = Howell::of(system, chase.live_seeds(), ring);
  std::uint64_t exponent = seeds * part.exponent;
  for (std::size_t row = 0; row < form.rows.size(); ++row) {
    for (Residue order = part.value / form.pivot(row); order > 1; order /= part.prime) --exponent;
  }
  return exponent;
}

}  // namespace

NullityMethods::NullityMethods(const Ring& ring) : ring_(ring) {
  for (const PrimePower& part : ring_.parts()) counters_.emplace_back(part.prime);
}

SievePrime NullityMethods::sieve_prime(std::size_t part) {
  if constexpr (kHasFlint) {
    return {ring_.parts()[part].prime,
            [this, part](auto orders, const Context& context, bool last) {
              return counters_[part].count(orders, context, last);
            }};
  }
  refuse_without_flint("mod K, that method");
}

// Under `automatic`, a polynomial method gives the nullity mod each prime even where the modulus
// has a square factor. Only a prime with quiet patterns then needs a chase.
Method NullityMethods::choose(const Puzzle& puzzle, Method method) const {
  const std::optional<AxisPair> axes = axes_of(puzzle);
  if (method == Method::automatic)
    return !axes ? Method::chase : fits_sieve(*axes) ? Method::sieve : Method::gcd;
  if (!is_polynomial(method)) return eliminating_method(method, ring_);
  if (!kHasFlint) refuse_without_flint("mod K, that method");
  if (!ring_.is_squarefree()) {
    throw InputError(fmt::format("the {} method takes a modulus with no square factor, not {}",
                                 name_of(method), ring_.modulus()));
  }
  if (axes && (method == Method::gcd || fits_sieve(*axes))) return method;
  throw InputError(fmt::format(
      "mod {}, the {} method takes {}", ring_.modulus(), name_of(method),
      method == Method::sieve ? "the plus rule on a square grid without holes"
                              : "the plus or the neighbours rule on a flat grid, cylinder or torus "
                                "without holes"));
}

Method NullityMethods::second_method(const Puzzle& puzzle, Method first) const {
  if (first == Method::dense) return Method::chase;
  if (first == Method::gcd) return Method::chase;
  if (ring_.is_squarefree() && axes_of(puzzle)) return Method::gcd;
  return first == Method::sieve ? Method::chase : Method::dense;
}

Plan NullityMethods::plan_by(const Puzzle& puzzle, Method method, const Context& context) const {
  Plan plan{method};
  if (!is_polynomial(method)) plan = plan_elimination(puzzle, ring_, method);
  const auto side = is_polynomial(method) ? static_cast<double>(axes_of(puzzle)->shorter.cells) : 0;
  if (method == Method::gcd) plan.seconds = gcd_seconds(side), plan.bytes = gcd_bytes(side);
  // Nothing foretells which sizes have an order to count, so this is the mean of a table.
  if (method == Method::sieve) plan.seconds = 2e-5 + 3e-10 * std::min(side, 1e7);
  require_within_limits({method, 0, plan.bytes}, puzzle, ring_, context);
  return plan;
}

Plan NullityMethods::plan(const Puzzle& puzzle, Method method, const Context& context) const {
  Plan plan = plan_by(puzzle, method, context);
  if (is_polynomial(plan.method) && !ring_.is_squarefree()) {
    const Plan chase = plan_elimination(puzzle, ring_, Method::chase);
    // One that is too large is either not needed, or refused at once.
    if (detail::fits_in_memory(context, chase.bytes))
      plan.seconds += chase.seconds, plan.bytes = std::max(plan.bytes, chase.bytes);
  }
  return plan;
}

std::uint64_t NullityMethods::dimension(const Puzzle& puzzle, std::size_t part, Method method,
                                        const Context& context) {
  const Residue prime = ring_.parts()[part].prime;
  if (!is_polynomial(method)) return kernel_exponent(puzzle, ring_.mod(prime), method, context);
  if (prime == 2) {
    const Method binary = fits(method, puzzle) ? method : Method::automatic;
    return detail::nullity_by(puzzle, binary, context);
  }
  if (method == Method::sieve) {
    // A size is one item of its table, whose pieces no checkpoint or shard divides.
    Context whole = detail::stage(context, 0, 1);
    whole.checkpoint = nullptr;
    return NullityTable(SizeRange::of(puzzle.grid()->shape), Topology::grid, whole,
                        sieve_prime(part))
        .at(0);
  }
  if constexpr (kHasFlint) return nullity_by_gcd(axes_of(puzzle).value(), prime, context);
  refuse_without_flint("mod K, that method");
}

Nullity NullityMethods::find(const Puzzle& puzzle, Method method, const Context& context) {
  require_within_limits(plan_by(puzzle, method, context), puzzle, ring_, context);
  Nullity found;
  for (std::size_t i = 0; i < ring_.parts().size(); ++i) {
    const PrimePower& part = ring_.parts()[i];
    std::uint64_t exponent =
        detail::spoilable<"nullity mod K">(dimension(puzzle, i, method, context), method);
    found.generators = std::max(found.generators, exponent);
    if (exponent > 0 && part.exponent > 1)
      exponent = kernel_exponent(puzzle, ring_.mod(part.value),
                                 is_polynomial(method) ? Method::chase : method, context);
    if (!ring_.is_prime()) found.exponents.push_back(exponent);
  }
  return found;
}

}  // namespace lightsout::modular
