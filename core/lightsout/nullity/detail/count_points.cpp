// a and a + 1 generate one field, so z and w have orders of one degree. It is k's own degree, or
// else k splits into two coprime orders of half that degree.
//
// In the first case each orbit of roots gets a fingerprint. An orbit whose translated fingerprint
// belongs to no orbit is ruled out for certain. Any other is settled in the field, unless
// fingerprints are unique at that degree.
#include <algorithm>
#include <bit>
#include <map>
#include <numeric>

#include <fmt/core.h>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/gf2/bit_vector.hpp>
#include <lightsout/gf2/detail/irreducible.hpp>
#include <lightsout/nullity/detail/counts.hpp>
#include <lightsout/nullity/detail/fingerprints.hpp>
#include <lightsout/nullity/detail/integers.hpp>
#include <lightsout/nullity/detail/orbits.hpp>
#include <lightsout/nullity/detail/roots.hpp>

namespace lightsout::detail {
namespace {

// The size test keeps every order up to 2^32 + 1 within this.
constexpr std::uint64_t kMostDegree = 1 << 16;

struct Orbit {
  std::uint64_t index;  ///< its roots are the conjugates of z^index + 1/z^index
  Fingerprint fingerprint;
};

std::vector<Orbit> full_degree_orbits(const std::vector<Order>& divisors,
                                      Fingerprints& fingerprints, const Context& context) {
  const Order& k = divisors.back();
  std::vector<Orbit> orbits;
  orbits.reserve(k.value / k.group_size());
  for (const Order& divisor : divisors) {
    if (divisor.degree() != k.degree()) continue;
    const std::uint64_t cofactor = k.value / divisor.value;
    for (const std::uint64_t leader : orbit_leaders(divisor, context)) {
      orbits.push_back({leader * cofactor, fingerprints.of_root(leader * cofactor)});
      if (orbits.size() % (1 << 20) == 0) report_progress(context, 0);
    }
  }
  return orbits;
}

// Drops most of the orbits whose translated fingerprint belongs to no orbit, and no others.
// Translation is its own inverse, so an orbit's partners stay with it.
void thin_out(std::vector<Orbit>& orbits, const Fingerprints& fingerprints) {
  const int bits = std::min(32, static_cast<int>(std::bit_width(orbits.size())) + 3);
  const auto slot = [bits](Fingerprint f) { return f * Word{0x9e3779b97f4a7c15} >> (64 - bits); };
  BitVector present(std::size_t{1} << bits);
  for (const Orbit& orbit : orbits) present.set(slot(orbit.fingerprint));
  std::erase_if(orbits, [&](const Orbit& orbit) {
    return !present.get(slot(fingerprints.plus_one(orbit.fingerprint)));
  });
}

std::uint64_t count_full_degree(const std::vector<Order>& divisors, const SparseModulus& modulus,
                                const Context& context) {
  const Order& k = divisors.back();
  Roots roots(k, modulus, context);
  Fingerprints fingerprints(k, roots.minimal_polynomial());
  std::vector<Orbit> orbits = full_degree_orbits(divisors, fingerprints, context);
  for (int round = 0; round < 2; ++round) thin_out(orbits, fingerprints);
  std::ranges::sort(orbits, {}, &Orbit::fingerprint);

  const auto order_of = [&](const Orbit& o) { return k.value / std::gcd(k.value, o.index); };
  std::uint64_t count = 0;
  for (const Orbit& orbit : orbits) {
    const Fingerprint wanted = fingerprints.plus_one(orbit.fingerprint);
    const auto partner = std::ranges::lower_bound(orbits, wanted, {}, &Orbit::fingerprint);
    if (partner == orbits.end() || partner->fingerprint != wanted) continue;
    const bool unique = k.degree() <= kExactFingerprintDegree;
    if (!unique) report_progress(context, 0);
    const std::uint64_t w_order = unique ? order_of(*partner) : roots.partner_order(orbit.index);
    if (std::lcm(order_of(orbit), w_order) == k.value) count += k.degree();
  }
  return count;
}

std::uint64_t count_half_degree(const std::vector<Order>& divisors, const Context& context) {
  const Order& k = divisors.back();
  std::uint64_t count = 0;
  for (std::size_t i = 1; i + 1 < divisors.size(); ++i) {
    const Order& z = divisors[i];
    const Order& w = divisors[divisors.size() - 1 - i];
    if (z.has_minus_one && !w.has_minus_one && z.degree() == w.degree() &&
        z.degree() < k.degree()) {
      count += 2 * count_pair(z.value, w.value, context);
    }
  }
  return count;
}

void require_countable(const Order& k, const Context& context) {
  if (k.degree() <= kMostDegree && fits_in_memory(context, counting_bytes(k))) return;
  const std::string job = fmt::format("the surviving divisor {}", k.value);
  require_memory(context, counting_bytes(k), job);
  throw LimitError(fmt::format("{} needs a field of degree {}, and the limit is {}", job,
                               k.degree(), kMostDegree));
}

// Runs the costliest first, so that the threads end together. `part` is the context for one task.
void run_by_cost(const std::vector<double>& costs, int threads, const Context& context,
                 const std::function<void(std::size_t, const Context& part)>& task) {
  std::vector<std::size_t> ranking(costs.size());
  std::iota(ranking.begin(), ranking.end(), 0);
  std::ranges::sort(ranking, std::greater(), [&](std::size_t i) { return costs[i]; });
  SharedProgress progress(context, std::accumulate(costs.begin(), costs.end(), 0.0));

  parallel_for(costs.size(), threads, [&](std::size_t rank, int /*thread*/) {
    task(ranking[rank], progress.polling());
    progress.advance(costs[ranking[rank]]);
  });
}

}  // namespace

double counting_bytes(const Order& k) {
  // An orbit, its leader and its share of the sieves.
  constexpr double kBytesPerOrbit = 32;
  return kBytesPerOrbit * static_cast<double>(k.value) / static_cast<double>(k.group_size()) +
         Fingerprints::bytes(k);
}

std::vector<std::uint64_t> count_points(std::span<const Order> orders, const Context& context) {
  // Rough costs, in nanoseconds.
  std::vector<double> order_costs;
  std::vector<double> field_costs;
  std::vector<SparseModulus> moduli;
  std::map<std::uint64_t, std::size_t> field_of_degree;
  double most_bytes = 0;
  for (auto k = orders.rbegin(); k != orders.rend(); ++k) require_countable(*k, context);
  for (const Order& k : orders) {
    most_bytes = std::max(most_bytes, counting_bytes(k));
    const auto degree = static_cast<double>(k.degree());
    order_costs.push_back(static_cast<double>(k.value) * (0.08 + 40 / degree) +
                          degree * (500 + 0.4 * degree));
    if (!field_of_degree.emplace(k.degree(), moduli.size()).second) continue;
    moduli.push_back({k.degree(), 0});
    field_costs.push_back(degree * degree * (1 + 4e-4 * degree));
  }
  const double field_cost = std::accumulate(field_costs.begin(), field_costs.end(), 1.0);
  const double split =
      field_cost / std::accumulate(order_costs.begin(), order_costs.end(), field_cost);

  int threads = field_cost / split < 1e6 ? 1 : thread_count(context);
  run_by_cost(field_costs, threads, stage(context, 0, split),
              [&](std::size_t i, const Context& part) {
                moduli[i] = find_irreducible(moduli[i].degree, part);
              });
  while (threads > 1 && !fits_in_memory(context, threads * most_bytes)) --threads;
  std::vector<std::uint64_t> counts(orders.size());
  run_by_cost(
      order_costs, threads, stage(context, split, 1), [&](std::size_t i, const Context& part) {
        const std::vector<Order> divisors = divisors_of(orders[i].value);
        const SparseModulus& modulus = moduli[field_of_degree.at(orders[i].degree())];
        counts[i] = count_full_degree(divisors, modulus, part) + count_half_degree(divisors, part);
      });
  return counts;
}

}  // namespace lightsout::detail
