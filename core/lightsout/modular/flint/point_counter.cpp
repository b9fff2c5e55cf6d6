// docs/sieve.md has the notation and the proofs.
#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include <fmt/core.h>

#include <lightsout/base/cost.hpp>
#include <lightsout/base/detail/pieces.hpp>
#include <lightsout/base/detail/resources.hpp>
#include <lightsout/modular/flint/spectrum.hpp>
#include <lightsout/modular/polynomials.hpp>

namespace lightsout::modular {
namespace {

ResiduePolynomial line_of(Residue prime, Residue constant, Residue slope) {
  ResiduePolynomial line(prime);
  nmod_poly_set_coeff_ui(line, 0, constant);
  nmod_poly_set_coeff_ui(line, 1, slope);
  return line;
}

// -1 - a.
ResiduePolynomial partner_of(const ResiduePolynomial& a) {
  const auto prime = static_cast<Residue>(nmod_poly_modulus(a));
  ResiduePolynomial partner = line_of(prime, prime - 1, 0);
  nmod_poly_sub(partner, partner, a);
  return partner;
}

// D_n(a), by D_2i = D_i^2 - 2 and D_(2i+1) = D_i D_(i+1) - a; modulo the divisor, if there is one.
ResiduePolynomial dickson_of(std::uint64_t n, const ResiduePolynomial& a,
                             const ResiduePolynomial* divisor, const Context& context) {
  const auto prime = static_cast<Residue>(nmod_poly_modulus(a));
  const ResiduePolynomial two = line_of(prime, 2, 0);
  const slong length = divisor != nullptr ? nmod_poly_length(*divisor) : 0;
  ResiduePolynomial inverse(prime);
  if (length > 2) {
    nmod_poly_reverse(inverse, *divisor, length);
    nmod_poly_inv_series(inverse, inverse, length);
  }
  const auto product_less = [&](const auto& x, const auto& y, const ResiduePolynomial& less) {
    ResiduePolynomial result(prime);
    if (length > 2 && nmod_poly_length(x) + nmod_poly_length(y) > length) {
      nmod_poly_mulmod_preinv(result, x, y, *divisor, inverse);
    } else {
      nmod_poly_mul(result, x, y);
    }
    nmod_poly_sub(result, result, less);
    if (length > 0 && nmod_poly_length(result) >= length) nmod_poly_rem(result, result, *divisor);
    return result;
  };
  std::array<ResiduePolynomial, 2> pair = {line_of(prime, 2, 0), line_of(prime, 0, 0)};
  nmod_poly_set(pair[1], a);
  for (int bit = static_cast<int>(std::bit_width(n)) - 1; bit >= 0; --bit) {
    detail::report_progress(context, 0);
    const std::size_t one = n >> bit & 1;
    // Past the last 1 of n, only squares are needed.
    const bool needs_next = bit > std::countr_zero(n);
    if (one == 1 || needs_next) pair[1 - one] = product_less(pair[0], pair[1], a);
    if (one == 0 || needs_next) pair[one] = product_less(pair[one], pair[one], two);
  }
  return std::move(pair[0]);
}

// The way to count an order: by its ratio, if that makes the polynomials much shorter.
struct Counting {
  Counting(const detail::Order& k, Residue prime)
      : ratio(detail::small_ratio(k, prime)),
        by_ratio(k.value > 256 && ratio.a * ratio.b < k.value / 8),
        degree(static_cast<double>(by_ratio ? ratio.a * ratio.b : k.value / 4)) {}

  double seconds() const { return (by_ratio ? 2 : 1) * gcd_seconds(degree); }

  detail::Ratio ratio;
  bool by_ratio;
  double degree;
};

}  // namespace

// With a = u - 1/2, the other eigenvalue is -u - 1/2. So the even and the odd part of the
// polynomial both vanish at u, and their gcd has half the degree.
std::uint64_t points_by_gcd(std::uint64_t order, Residue prime, const Context& context) {
  detail::require_memory(context, gcd_bytes(static_cast<double>(order) / 4),
                         fmt::format("counting the order {} mod {}", order, prime));
  const ResiduePolynomial roots =
      path_polynomial(order / 2, line_of(prime, prime / 2, 1), nullptr, context);
  ResiduePolynomial even(prime);
  ResiduePolynomial odd(prime);
  for (slong i = nmod_poly_degree(roots); i >= 0; --i)
    nmod_poly_set_coeff_ui(i % 2 == 0 ? even : odd, i / 2, nmod_poly_get_coeff_ui(roots, i));
  nmod_poly_gcd(even, even, odd);
  return 2 * nmod_poly_degree(even) + (nmod_poly_get_coeff_ui(roots, 0) == 0 ? 1 : 0);
}

std::optional<std::uint64_t> points_by_ratio(std::uint64_t order, const detail::Ratio& ratio,
                                             Residue prime, const Context& context) {
  const ResiduePolynomial s = line_of(prime, 0, 1);
  ResiduePolynomial partner = partner_of(dickson_of(ratio.b, s, nullptr, context));
  ResiduePolynomial common = dickson_of(ratio.a, partner, nullptr, context);
  nmod_poly_sub(
      common, common,
      dickson_of(ratio.b, partner_of(dickson_of(ratio.a, s, nullptr, context)), nullptr, context));
  if (nmod_poly_is_zero(common) != 0) return std::nullopt;
  if (nmod_poly_degree(common) > 1) {
    ResiduePolynomial is_root = dickson_of(order, s, &common, context);
    nmod_poly_sub(is_root, is_root, line_of(prime, 2, 0));
    nmod_poly_gcd(common, common, is_root);
  }
  // The path's polynomial has each root once, and neither 2 nor -2.
  for (const ResiduePolynomial* root : {&s, &std::as_const(partner)}) {
    if (nmod_poly_degree(common) == 0) break;
    nmod_poly_gcd(common, common, path_polynomial(order / 2, *root, &common, context));
  }
  return nmod_poly_degree(common);
}

std::optional<std::uint64_t> PointCounter::known(std::uint64_t order) {
  const std::lock_guard lock(counting_);
  const auto found = counts_.find(order);
  return found == counts_.end() ? std::nullopt : std::optional(found->second);
}

std::uint64_t PointCounter::count(const detail::Order& k, const Context& context) {
  if (const auto earlier = known(k.value)) return *earlier;
  const Counting way(k, prime_);
  const auto by_ratio =
      way.by_ratio ? points_by_ratio(k.value, way.ratio, prime_, context) : std::nullopt;
  std::uint64_t points = by_ratio ? *by_ratio : points_by_gcd(k.value, prime_, context);
  for (const detail::Order& divisor : detail::surviving_divisors(k.value, prime_)) {
    if (points > 0 && divisor.value < k.value && divisor.value % 2 == 0)
      points -= count(divisor, context);
  }
  const std::lock_guard lock(counting_);
  return counts_[k.value] = points;
}

// A piece is an order, and its findings are its place and its count.
std::vector<std::uint64_t> PointCounter::count(std::span<const detail::Order> orders,
                                               const Context& context, bool last) {
  std::vector<double> seconds_before = {0};
  double bytes = 0;
  for (const detail::Order& k : orders) {
    seconds_before.push_back(seconds_before.back());
    if (known(k.value)) continue;
    const Counting way(k, prime_);
    seconds_before.back() += way.seconds();
    if (gcd_bytes(way.degree) <= bytes) continue;
    bytes = gcd_bytes(way.degree);
    detail::require_memory(context, bytes,
                           fmt::format("counting the order {} mod {}", k.value, prime_));
  }
  std::vector<std::uint64_t> counts(orders.size());
  if (orders.empty()) return counts;
  const double seconds = seconds_before.back();
  detail::announce(fmt::format("counting the orders to {} mod {}", orders.back().value, prime_),
                   seconds, context);
  Context fitted = detail::stage(context, 0, 1);
  fitted.threads = seconds < 1e-3 ? 1 : detail::thread_count(context);
  while (fitted.threads > 1 && !detail::fits_in_memory(context, fitted.threads * bytes))
    --fitted.threads;
  const auto run = [&](std::uint64_t i, const Context& part) {
    const std::uint64_t points = count(orders[i], part);
    return points > 0 ? detail::Findings{i, points} : detail::Findings();
  };
  const auto absorb = [&](std::span<const std::uint64_t> findings) {
    detail::require_findings_fit(findings.size() == 2 && findings[0] < counts.size());
    counts[findings[0]] = findings[1];
  };
  // Whether a checkpoint holds the job must not depend on what is known already.
  const double stated_seconds = 1e-6 * static_cast<double>(orders.back().value);
  detail::run_pieces(
      {fmt::format("{} orders to {} mod {}", orders.size(), orders.back().value, prime_),
       orders.size(), stated_seconds, run, absorb, last,
       [&](std::uint64_t i) { return seconds_before[i] / std::max(seconds, 1e-9); }},
      fitted);
  return counts;
}

}  // namespace lightsout::modular
