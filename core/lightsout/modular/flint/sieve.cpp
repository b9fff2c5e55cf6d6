#include <algorithm>
#include <numeric>
#include <set>

#include <fmt/core.h>

#include <lightsout/base/cost.hpp>
#include <lightsout/base/detail/resources.hpp>
#include <lightsout/modular/flint/spectrum.hpp>
#include <lightsout/modular/polynomials.hpp>

namespace lightsout::modular {

namespace {

// A divisor of a period, with the size of the group that p generates modulo it.
struct Divisor {
  std::uint64_t value;
  std::uint64_t cycle;
};

std::uint64_t power(std::uint64_t base, std::uint64_t exponent, std::uint64_t modulus) {
  return n_powmod2_ui_preinv(base % modulus, exponent, modulus, n_preinvert_limb(modulus));
}

std::uint64_t cycle_mod_prime(Residue p, std::uint64_t prime) {
  std::uint64_t cycle = prime - 1;
  for (const auto& [factor, exponent] : factorize(cycle)) {
    while (cycle % factor == 0 && power(p, cycle / factor, prime) == 1) cycle /= factor;
  }
  return cycle;
}

std::vector<Divisor> divisors_of(std::uint64_t period, Residue p) {
  std::vector<Divisor> divisors = {{1, 1}};
  for (const auto& [prime, exponent] : factorize(period)) {
    const std::size_t before = divisors.size();
    Divisor part{1, cycle_mod_prime(p, prime)};
    for (unsigned i = 0; i < exponent; ++i) {
      part.value *= prime;
      if (power(p, part.cycle, part.value) != 1) part.cycle *= prime;
      for (std::size_t old = 0; old < before; ++old) {
        divisors.push_back(
            {divisors[old].value * part.value, std::lcm(divisors[old].cycle, part.cycle)});
      }
    }
  }
  std::ranges::sort(divisors, {}, &Divisor::value);
  return divisors;
}

// The size of the group that p and -1 generate.
std::uint64_t orbit_size(const Divisor& divisor, Residue p) {
  const auto [value, cycle] = divisor;
  const bool has_minus_one =
      value <= 2 || (cycle % 2 == 0 && power(p, cycle / 2, value) == value - 1);
  return has_minus_one ? cycle : 2 * cycle;
}

// The eigenvalues a for which a or -1 - a is 2 or -2, so that z or w is 1 or -1.
std::set<Residue> special_eigenvalues(const Ring& field) {
  return {field.of(2), field.of(-2), field.of(-3), field.of(1)};
}

// f(n) and f(n+1) at a residue.
std::pair<Residue, Residue> path_values(std::uint64_t n, Residue x, const Ring& field) {
  ResiduePolynomial constant(field.modulus());
  nmod_poly_set_coeff_ui(constant, 0, x);
  const auto [now, next] = path_polynomials(n, constant, {});
  return {nmod_poly_get_coeff_ui(now, 0), nmod_poly_get_coeff_ui(next, 0)};
}

// Whether an eigenvalue other than 2 and -2 has a z whose order divides this one.
bool is_root(Residue x, std::uint64_t order, const Ring& field) {
  if (x == field.of(2) || x == field.of(-2)) return false;
  const auto [now, next] = path_values(order / 2, x, field);
  return (order % 2 == 0 ? now : field.add(now, next)) == 0;
}

}  // namespace

std::vector<std::uint64_t> surviving_orders(std::uint64_t period, Residue prime) {
  const std::vector<Divisor> divisors = divisors_of(period, prime);
  std::vector<std::uint64_t> survivors;
  for (const Divisor& order : divisors) {
    const std::uint64_t most = 2 * n_sqrt(order.value);
    if (order.value <= 2 || order.cycle > most) continue;
    const std::uint64_t orbit = orbit_size(order, prime);
    const auto rules_out = [&](const Divisor& part) {
      if (part.value == 1 || part.value >= order.value || order.cycle <= 4 * part.cycle ||
          order.value % part.value != 0)
        return false;
      const auto rest =
          std::ranges::lower_bound(divisors, order.value / part.value, {}, &Divisor::value);
      return orbit > orbit_size(*rest, prime);
    };
    if (orbit <= most && std::ranges::none_of(divisors, rules_out))
      survivors.push_back(order.value);
  }
  return survivors;
}

// With a = u - 1/2, the other eigenvalue is -u - 1/2. So the even and the odd part of the
// polynomial both vanish at u, and their gcd has half the degree.
std::uint64_t points_by_gcd(std::uint64_t order, const Ring& field, const Context& context) {
  const std::string job = fmt::format("counting the order {} mod {}", order, field.modulus());
  detail::require_memory(context, gcd_bytes(static_cast<double>(order) / 4), job);
  detail::announce(job, gcd_seconds(static_cast<double>(order) / 4), context);
  ResiduePolynomial shifted(field.modulus());
  nmod_poly_set_coeff_ui(shifted, 0, field.modulus() / 2);
  nmod_poly_set_coeff_ui(shifted, 1, 1);
  auto [roots, next] = path_polynomials(order / 2, shifted, context);
  if (order % 2 == 1) nmod_poly_add(roots, roots, next);
  ResiduePolynomial even(field.modulus());
  ResiduePolynomial odd(field.modulus());
  for (slong i = nmod_poly_degree(roots); i >= 0; --i)
    nmod_poly_set_coeff_ui(i % 2 == 0 ? even : odd, i / 2, nmod_poly_get_coeff_ui(roots, i));
  nmod_poly_gcd(even, even, odd);
  return 2 * nmod_poly_degree(even) + (nmod_poly_get_coeff_ui(roots, 0) == 0 ? 1 : 0);
}

std::uint64_t Sieve::points_of_order(std::uint64_t order, const Context& context) {
  {
    const std::lock_guard lock(counting_);
    if (const auto known = counts_.find(order); known != counts_.end()) return known->second;
  }
  std::uint64_t count = 0;
  if (!has_fingerprints(order, ring_.modulus()) || fingerprints_match(order, ring_, context)) {
    count = points_by_gcd(order, ring_, context);
    for (const std::uint64_t divisor : surviving_orders(order, ring_.modulus())) {
      if (divisor < order) count -= points_of_order(divisor, context);
    }
  }
  const std::lock_guard lock(counting_);
  return counts_[order] = count;
}

// With side + 1 = p^s k, a path has the eigenvalues whose z divides 2k, each p^s times; but 2 and
// -2 only (p^s - 1) / 2 times.
std::uint64_t Sieve::nullity(std::uint64_t side, const Context& context) {
  ulong coprime = side + 1;
  const std::uint64_t repeats = n_pow(ring_.modulus(), n_remove(&coprime, ring_.modulus()));
  const std::uint64_t period = 2 * coprime;
  const auto multiplicity = [&](Residue x) -> std::uint64_t {
    if (x == ring_.of(2) || x == ring_.of(-2)) return repeats / 2;
    return is_root(x, period, ring_) ? repeats : 0;
  };
  std::uint64_t nullity = 0;
  for (const Residue x : repeats > 1 ? special_eigenvalues(ring_) : std::set<Residue>())
    nullity += std::min(multiplicity(x), multiplicity(ring_.of(-1 - std::int64_t{x})));
  // The largest goes first, since it may be refused.
  const std::vector<std::uint64_t> orders = surviving_orders(period, ring_.modulus());
  for (auto order = orders.rbegin(); order != orders.rend(); ++order)
    nullity += repeats * points_of_order(*order, context);
  return nullity;
}

}  // namespace lightsout::modular
