// a and a + 1 generate one field, so z and w have orders of one degree. It is k's own degree, or
// else k splits into two coprime orders of half that degree.
//
// In the first case each orbit of roots gets a fingerprint. An orbit whose translated fingerprint
// belongs to no orbit is ruled out for certain. Any other is settled in the field, unless
// fingerprints are unique at that degree.
#include <algorithm>
#include <bit>
#include <map>
#include <mutex>
#include <numeric>

#include <fmt/core.h>

#include <lightsout/base/detail/pieces.hpp>
#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/gf2/bit_vector.hpp>
#include <lightsout/gf2/detail/bits.hpp>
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
                                      Fingerprints& fingerprints, unsigned places,
                                      const Context& context) {
  const Order& k = divisors.back();
  std::vector<Orbit> orbits;
  orbits.reserve(k.value / k.group_size());
  for (const Order& divisor : divisors) {
    if (divisor.degree() != k.degree()) continue;
    const std::uint64_t cofactor = k.value / divisor.value;
    for (const std::uint64_t leader : orbit_leaders(divisor, context)) {
      orbits.push_back({leader * cofactor, fingerprints.of_root(leader * cofactor, places)});
      if (orbits.size() % (1 << 20) == 0) report_progress(context, 0);
    }
  }
  return orbits;
}

// Drops most of the orbits whose translated fingerprint starts as no orbit's does. Translation is
// its own inverse, so an orbit's partners stay with it.
void thin_out(std::vector<Orbit>& orbits, const Fingerprints& fingerprints, unsigned places) {
  const int bits = std::min(32, static_cast<int>(std::bit_width(orbits.size())) + 3);
  const auto slot = [=](Fingerprint f) {
    return (f & low_bits(places)) * Word{0x9e3779b97f4a7c15} >> (64 - bits);
  };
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
  // A few more bits than it takes to number the orbits rule most of them out.
  const auto places = static_cast<unsigned>(
      std::min<Word>(32, (std::bit_width(k.value / k.group_size()) + 6) / 4 * 4));
  std::vector<Orbit> orbits = full_degree_orbits(divisors, fingerprints, places, context);
  thin_out(orbits, fingerprints, places);
  for (Orbit& orbit : orbits) orbit.fingerprint = fingerprints.of_root(orbit.index);
  thin_out(orbits, fingerprints, 32);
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

// Rough costs in nanoseconds. They are integers, so that every machine cuts the same batches.
std::uint64_t order_cost(const Order& k) {
  return k.value / 12 + 40 * (k.value / k.degree()) + k.degree() * (500 + 2 * k.degree() / 5);
}

std::uint64_t field_cost(std::uint64_t degree) { return degree * degree * (2500 + degree) / 2500; }

// Orders of one degree, which share the search for their field.
struct Batch {
  std::vector<Order> orders;
  std::uint64_t cost;
};

// The costliest come first, so that the threads end together. A batch is long enough to pay for
// its field, since the next one of its degree may fall to another process.
std::vector<Batch> batches_of(std::span<const Order> orders) {
  std::vector<Batch> batches;
  std::map<std::uint64_t, std::size_t> open_batch;
  for (const Order& k : orders) {
    const std::uint64_t field = field_cost(k.degree());
    const auto [open, first] = open_batch.try_emplace(k.degree());
    if (first || batches[open->second].cost > 10 * field + 5'000'000) {
      open->second = batches.size();
      batches.push_back({{}, field});
    }
    batches[open->second].orders.push_back(k);
    batches[open->second].cost += order_cost(k);
  }
  std::ranges::stable_sort(batches, std::greater(), &Batch::cost);
  return batches;
}

// Found by the first thread that needs it.
class LazyField {
 public:
  SparseModulus modulus(std::uint64_t degree, const Context& context) {
    const std::lock_guard lock(finding_);
    if (!modulus_) modulus_ = find_irreducible(degree, context);
    return *modulus_;
  }

 private:
  std::mutex finding_;
  std::optional<SparseModulus> modulus_;
};

}  // namespace

double counting_bytes(const Order& k) {
  // An orbit, its leader and its share of the sieves.
  constexpr double kBytesPerOrbit = 32;
  return kBytesPerOrbit * static_cast<double>(k.value) / static_cast<double>(k.group_size()) +
         Fingerprints::bytes(k);
}

std::vector<std::uint64_t> count_points(std::span<const Order> orders, const Context& context,
                                        bool last) {
  std::map<std::uint64_t, LazyField> fields;
  double most_bytes = 0;
  for (auto k = orders.rbegin(); k != orders.rend(); ++k) {
    require_countable(*k, context);
    most_bytes = std::max(most_bytes, counting_bytes(*k));
    fields.try_emplace(k->degree());
  }
  const std::vector<Batch> batches = batches_of(orders);
  std::vector<double> seconds_before = {0};
  for (const Batch& batch : batches)
    seconds_before.push_back(seconds_before.back() + 1e-9 * static_cast<double>(batch.cost));
  const double seconds = seconds_before.back();
  Context fitted = stage(context, 0, 1);
  fitted.threads = seconds < 1e-3 ? 1 : thread_count(context);
  while (fitted.threads > 1 && !fits_in_memory(context, fitted.threads * most_bytes))
    --fitted.threads;

  // The findings are pairs of an order and its count.
  const auto count = [&](std::uint64_t batch, const Context& part) {
    Findings findings;
    for (const Order& k : batches[batch].orders) {
      const std::vector<Order> divisors = divisors_of(k.value);
      const SparseModulus modulus = fields.at(k.degree()).modulus(k.degree(), part);
      findings.push_back(k.value);
      findings.push_back(count_full_degree(divisors, modulus, part) +
                         count_half_degree(divisors, part));
    }
    return findings;
  };
  std::map<std::uint64_t, std::uint64_t> count_of;
  const auto absorb = [&](std::span<const std::uint64_t> findings) {
    for (std::size_t i = 1; i < findings.size(); i += 2) count_of[findings[i - 1]] = findings[i];
  };
  std::uint64_t sum = 0;
  for (const Order& k : orders) sum += k.value;
  run_pieces(
      {fmt::format("{} orders of sum {}", orders.size(), sum), batches.size(), seconds, count,
       absorb, last, [&](std::uint64_t batch) { return seconds_before[batch] / seconds; }},
      fitted);

  std::vector<std::uint64_t> counts;
  for (const Order& k : orders) {
    require_findings_fit(count_of.contains(k.value));
    counts.push_back(count_of[k.value]);
  }
  return counts;
}

}  // namespace lightsout::detail
