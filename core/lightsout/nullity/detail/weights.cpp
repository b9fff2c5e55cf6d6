#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <set>

#include <lightsout/base/detail/integers.hpp>
#include <lightsout/base/detail/pieces.hpp>
#include <lightsout/base/detail/resources.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/nullity/detail/counts.hpp>
#include <lightsout/nullity/detail/weights.hpp>

namespace lightsout::detail {
namespace {

std::uint64_t multiples_in(const Interval& periods, std::uint64_t order) {
  return periods.last / order - (periods.first - 1) / order;
}

// Whether the order divides a period that its least multiple of the form 2^r +- 1 does not.
bool needs_own_count(const Order& k, const Interval& periods) {
  std::uint64_t covered = 0;
  if (k.degree() <= 62) {
    const std::uint64_t power = std::uint64_t{1} << k.degree();
    covered = multiples_in(periods, k.has_minus_one ? power + 1 : power - 1);
  }
  return multiples_in(periods, k.value) > covered;
}

// Mod an odd prime, an axis has the roots whose order divides twice its period. So only the even
// orders are kept, and each counts the points of half that order too.
std::uint64_t orders_per_period(const SievePrime& prime) { return prime.value == 2 ? 1 : 2; }

std::vector<Order> orders_for(const Interval& periods, const SievePrime& prime,
                              const Context& context) {
  const std::uint64_t scale = orders_per_period(prime);
  std::uint64_t coprime = periods.first;
  while (coprime % prime.value == 0) coprime /= prime.value;
  std::vector<Order> orders = periods.count() == 1
                                  ? surviving_divisors(scale * coprime, prime.value)
                                  : surviving_orders(scale * periods.last, prime.value, context);
  std::erase_if(orders, [&](const Order& k) {
    return k.value % scale != 0 || multiples_in(periods, k.value / scale) == 0;
  });
  return orders;
}

void add_counts(std::vector<Weight>& weights, const std::vector<Order>& orders,
                const SievePrime& prime, const Context& context, bool last = true) {
  const std::vector<std::uint64_t> counts = prime.value == 2
                                                ? count_points(orders, context, last)
                                                : prime.count_points(orders, context, last);
  for (std::size_t i = 0; i < orders.size(); ++i) {
    const std::uint64_t period = orders[i].value / orders_per_period(prime);
    if (counts[i] > 0) weights.push_back({period, period, counts[i]});
  }
}

// Gives k = 2^r +- 1 whatever its divisors' weights leave of its total.
void add_closed_form(std::vector<Weight>& weights, std::uint64_t k) {
  std::uint64_t roots = closed_form_total(k).value_or(0);
  for (const Weight& weight : weights) roots -= k % weight.row_order == 0 ? weight.roots : 0;
  if (roots > 0) weights.push_back({k, k, roots});
}

using OrdersByDegree = std::map<std::uint64_t, std::set<std::uint64_t>>;

OrdersByDegree divisors_by_degree(const Interval& periods) {
  OrdersByDegree orders;
  for (std::uint64_t period = periods.first; period <= periods.last; ++period) {
    for (const Order& k : divisors_of(odd_part(period))) {
      if (k.value > 3) orders[k.degree()].insert(k.value);
    }
  }
  return orders;
}

// The same, but only of the degrees in `others`, and without factoring every period.
OrdersByDegree divisors_by_degree(const Interval& periods, const OrdersByDegree& others,
                                  const Context& context) {
  if (periods.count() == 1) return divisors_by_degree(periods);
  OrdersByDegree orders;
  for (const auto& [degree, unused] : others) {
    const std::uint64_t end =
        degree < 62 ? std::min(periods.last, (std::uint64_t{1} << degree) + 1) : periods.last;
    for (std::uint64_t k = 2 * degree + 1; k <= end; k += 2) {
      if (k % (1 << 20) == 1) report_progress(context, 0);
      if (power_is_unit_sign(2, degree, std::array{k})[0] && multiples_in(periods, k) > 0 &&
          divisors_of(k).back().degree() == degree) {
        orders[degree].insert(k);
      }
    }
  }
  return orders;
}

// The size test on the point's order, the two orders' lcm, whose degree is at least theirs.
bool pair_passes_size_test(std::uint64_t degree, std::uint64_t a, std::uint64_t b) {
  return __uint128_t{degree} * degree <= __uint128_t{a / std::gcd(a, b)} * b;
}

// A piece is one pair of orders, and its findings are its number and its count.
void count_pairs(std::vector<Weight>& weights, const Context& context) {
  double seconds = 0;
  for (const Weight& weight : weights) {
    const auto degree = static_cast<double>(std::min(weight.row_order, weight.col_order));
    seconds += 5e-6 + degree * (1e-8 + 1e-14 * degree);
  }
  const auto count = [&](std::uint64_t i, const Context& part) {
    const std::uint64_t roots = count_pair(weights[i].row_order, weights[i].col_order, part);
    return roots > 0 ? Findings{i, roots} : Findings();
  };
  const auto absorb = [&](std::span<const std::uint64_t> findings) {
    require_findings_fit(findings.size() == 2 && findings[0] < weights.size());
    weights[findings[0]].roots = findings[1];
  };
  run_pieces({"pairs of orders", weights.size(), seconds, count, absorb}, context);
}

}  // namespace

std::vector<Weight> square_weights(const Interval& periods, const SievePrime& prime,
                                   const Context& context) {
  std::vector<Order> orders = orders_for(periods, prime, stage(context, 0, 0.05));
  const bool has_closed_forms = prime.value == 2;
  if (has_closed_forms)
    std::erase_if(orders, [&](const Order& k) { return !needs_own_count(k, periods); });
  std::vector<Weight> weights;
  add_counts(weights, orders, prime, stage(context, 0.05, 1));
  if (!has_closed_forms) return weights;
  for (std::uint64_t power = 4; power != 0 && power - 1 <= periods.last; power *= 2) {
    for (const std::uint64_t k : {power - 1, power + 1}) {
      if (multiples_in(periods, k) > 0) add_closed_form(weights, k);
    }
  }
  return weights;
}

std::vector<Weight> rectangle_weights(const Interval& rows, const Interval& cols,
                                      const Context& context) {
  const bool rows_are_fewer = rows.count() <= cols.count();
  OrdersByDegree row_orders = divisors_by_degree(rows_are_fewer ? rows : cols);
  OrdersByDegree col_orders = divisors_by_degree(rows_are_fewer ? cols : rows, row_orders, context);
  if (!rows_are_fewer) std::swap(row_orders, col_orders);

  std::vector<Weight> weights;
  for (const auto& [degree, orders] : row_orders) {
    for (const std::uint64_t a : orders) {
      for (const std::uint64_t b : col_orders[degree]) {
        if (!pair_passes_size_test(degree, a, b)) continue;
        require_countable_pair(a, b, context);
        weights.push_back({a, b, 0});
      }
    }
  }
  count_pairs(weights, context);
  std::erase_if(weights, [](const Weight& weight) { return weight.roots == 0; });
  return weights;
}

std::vector<Weight> primitive_weights(std::uint64_t most, bool skip_threes, const SievePrime& prime,
                                      const Context& context) {
  const std::vector<Order> orders = orders_for({1, most}, prime, stage(context, 0, 0.05));
  std::vector<Weight> weights;
  const auto has_singular_divisor = [&](std::uint64_t k) {
    return (skip_threes && k % 3 == 0) || std::ranges::any_of(weights, [k](const Weight& weight) {
             return k != weight.row_order && k % weight.row_order == 0;
           });
  };
  // Small orders go first, so that their many multiples need no count.
  const std::uint64_t small = most / 64;
  for (const bool first_round : {true, false}) {
    std::vector<Order> round;
    std::ranges::copy_if(orders, std::back_inserter(round), [&](const Order& k) {
      const std::uint64_t period = k.value / orders_per_period(prime);
      return (period <= small) == first_round && !has_singular_divisor(period);
    });
    add_counts(weights, round, prime, stage(context, 0.05, first_round ? 0.05 : 1), !first_round);
  }
  std::vector<Weight> primitive;
  std::ranges::copy_if(weights, std::back_inserter(primitive), [&](const Weight& weight) {
    return !has_singular_divisor(weight.row_order);
  });
  return primitive;
}

}  // namespace lightsout::detail
