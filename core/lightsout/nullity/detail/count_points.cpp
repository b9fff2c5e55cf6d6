// a and a + 1 generate one field, so z and w have orders of one degree. It is k's own degree, or
// else k splits into two coprime orders of half that degree.
#include <algorithm>
#include <bit>
#include <map>
#include <mutex>
#include <utility>

#include <fmt/core.h>

#include <lightsout/base/detail/integers.hpp>
#include <lightsout/base/detail/pieces.hpp>
#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/gf2/detail/polynomials.hpp>
#include <lightsout/nullity/detail/counts.hpp>
#include <lightsout/nullity/detail/ratios.hpp>

namespace lightsout::detail {
namespace {

// The size test keeps every order up to 2^34 + 1 within this.
constexpr std::uint64_t kMostDegree = 1 << 17;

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

// Rough times, which choose between two exact methods.
double seconds_by_ratio(std::uint64_t degree) {
  const auto n = static_cast<double>(degree);
  return 1e-5 + 3.5e-8 * n + 1.3 * euclid_seconds(n);
}

// So many orders share the search for their field.
double seconds_by_orbits(const Order& k, std::size_t sharers) {
  const auto degree = static_cast<double>(k.degree());
  const double orbits = static_cast<double>(k.value) / degree / 2;
  return 2e-4 + orbits * (3e-8 + 2e-12 * degree) +
         degree * degree * (1e-9 + 4e-13 * degree / static_cast<double>(sharers));
}

double seconds_for(const Order& k, std::size_t sharers) {
  return std::min(seconds_by_orbits(k, sharers), seconds_by_ratio(k.value / k.group_size()));
}

// These costs cut the batches, which checkpoints refer to by number. So they never change.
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
  std::size_t sharers() const { return sharers_; }
  void add_sharer() { ++sharers_; }

  SparseModulus modulus(std::uint64_t degree, const Context& context) {
    const std::lock_guard lock(finding_);
    if (!modulus_) modulus_ = find_irreducible(degree, context);
    return *modulus_;
  }

 private:
  std::size_t sharers_ = 0;
  std::mutex finding_;
  std::optional<SparseModulus> modulus_;
};

std::uint64_t count_full_degree(const std::vector<Order>& divisors, LazyField& field,
                                const Context& context) {
  const Order& k = divisors.back();
  const auto pays = [&](std::uint64_t degree) {
    return seconds_by_ratio(degree) < seconds_by_orbits(k, field.sharers());
  };
  // A ratio is seldom much smaller than the number of orbits.
  if (pays(k.value / k.group_size() / 4)) {
    const Ratio ratio = small_ratio(k);
    if (pays(ratio.degree()) && !passes_ratio_test(divisors, ratio, context)) return 0;
  }
  return count_orbits(divisors, field.modulus(k.degree(), context), context);
}

}  // namespace

std::vector<std::uint64_t> count_points(std::span<const Order> orders, const Context& context,
                                        bool last) {
  std::map<std::uint64_t, LazyField> fields;
  double most_bytes = 0;
  for (auto k = orders.rbegin(); k != orders.rend(); ++k) {
    require_countable(*k, context);
    most_bytes = std::max(most_bytes, counting_bytes(*k));
    fields[k->degree()].add_sharer();
  }
  const std::vector<Batch> batches = batches_of(orders);
  std::vector<double> seconds_before = {0};
  // The fixed costs also decide whether a checkpoint holds the job.
  double stated_seconds = 0;
  for (const Batch& batch : batches) {
    stated_seconds += 1e-9 * static_cast<double>(batch.cost);
    seconds_before.push_back(seconds_before.back());
    for (const Order& k : batch.orders)
      seconds_before.back() += seconds_for(k, fields.at(k.degree()).sharers());
  }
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
      findings.push_back(k.value);
      findings.push_back(count_full_degree(divisors, fields.at(k.degree()), part) +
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
      {fmt::format("{} orders of sum {}", orders.size(), sum), batches.size(), stated_seconds,
       count, absorb, last, [&](std::uint64_t batch) { return seconds_before[batch] / seconds; }},
      fitted);

  std::vector<std::uint64_t> counts;
  for (const Order& k : orders) {
    require_findings_fit(count_of.contains(k.value));
    counts.push_back(count_of[k.value]);
  }
  return counts;
}

std::uint64_t count_pair(std::uint64_t z_order, std::uint64_t w_order, const Context& context) {
  if (z_order > w_order) std::swap(z_order, w_order);
  Polynomial common = roots_of_order(z_order, false, {}, context);
  common = gcd(common, roots_of_order(w_order, true, common, context), context);
  for (const bool shifted : {false, true}) {
    if (common.degree() == 0) break;
    const std::uint64_t order = shifted ? w_order : z_order;
    for (const std::uint64_t prime : distinct_primes(order)) {
      common = common / gcd(common, roots_of_order(order / prime, shifted, common, context));
    }
  }
  return common.degree();
}

void require_countable_pair(std::uint64_t z_order, std::uint64_t w_order, const Context& context) {
  constexpr std::uint64_t kMostOrder = std::uint64_t{1} << 28;
  const std::uint64_t smaller = std::min(z_order, w_order);
  const auto bytes = static_cast<double>(smaller);
  if (smaller <= kMostOrder && fits_in_memory(context, bytes)) return;
  const std::string job = fmt::format("the pair of surviving divisors {} and {}", z_order, w_order);
  require_memory(context, bytes, job);
  throw LimitError(fmt::format("{} needs a gcd of degree {}, and the limit is {}", job, smaller / 2,
                               kMostOrder / 2));
}

// A nonzero a in GF(2^r) is a root of order dividing 2^r - 1 if 1/a has trace 0, and of order
// dividing 2^r + 1 otherwise. Counting the a for which a + 1 is of the same kind leaves one
// Kloosterman sum, which follows a recurrence in r.

std::optional<std::uint64_t> closed_form_total(std::uint64_t k) {
  const bool below_power = std::has_single_bit(k + 1);
  const std::uint64_t field_size = below_power ? k + 1 : k - 1;
  if (!std::has_single_bit(field_size)) return std::nullopt;
  const int r = std::countr_zero(field_size);
  std::int64_t before = -2;
  std::int64_t kloosterman = 1;
  for (int i = 1; i < r; ++i) before = std::exchange(kloosterman, -kloosterman - 2 * before);
  const std::int64_t correction = r % 2 == 1 ? 0 : (below_power ? -4 : 4);
  return (field_size + kloosterman + correction - 3) / 4;
}

}  // namespace lightsout::detail
