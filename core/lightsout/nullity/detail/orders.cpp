#include <algorithm>
#include <bit>
#include <numeric>

#include <lightsout/base/detail/integers.hpp>
#include <lightsout/nullity/detail/orders.hpp>

namespace lightsout::detail {
namespace {

std::vector<PrimePowers> factor(std::uint64_t order, std::uint64_t p) {
  std::vector<PrimePowers> factors;
  for (const std::uint64_t q : distinct_primes(order)) {
    std::uint64_t power = q;
    while (order / power % q == 0) power *= q;
    factors.push_back(prime_powers(p, q, q - 1, power));
  }
  return factors;
}

}  // namespace

Order operator*(const Order& a, const Order& b) {
  if (a.value <= 2) return {a.value * b.value, b.period, b.has_minus_one};
  if (b.value <= 2) return {a.value * b.value, a.period, a.has_minus_one};
  // The exponents that give -1 are the odd multiples of half the period.
  return {a.value * b.value, std::lcm(a.period, b.period),
          a.has_minus_one && b.has_minus_one &&
              std::countr_zero(a.period) == std::countr_zero(b.period)};
}

PrimePowers prime_powers(std::uint64_t p, std::uint64_t q, std::uint64_t multiple,
                         std::uint64_t most) {
  std::uint64_t period = multiple;
  for (const std::uint64_t factor : prime_factors(multiple)) {
    if (power_mod(p, period / factor, q) == 1) period /= factor;
  }
  PrimePowers powers = {{q, period, q == 2 || period % 2 == 0}};
  while (powers.back().value <= most / q) {
    Order next = powers.back();
    next.value *= q;
    if (power_mod(p, next.period, next.value) != 1) next.period *= q;
    // Modulo a power of 2, -1 is no square.
    if (q == 2) next.has_minus_one = (p + 1) % next.value == 0;
    powers.push_back(next);
  }
  return powers;
}

std::vector<Order> divisors_of(std::span<const std::span<const Order>> factors) {
  std::vector<Order> divisors(1);
  for (const std::span<const Order> powers : factors) {
    const std::size_t coprime = divisors.size();
    for (const Order& power : powers) {
      for (std::size_t i = 0; i < coprime; ++i) divisors.push_back(divisors[i] * power);
    }
  }
  return divisors;
}

std::vector<Order> divisors_of(std::uint64_t order, std::uint64_t p) {
  const std::vector<PrimePowers> factors = factor(order, p);
  return divisors_of(std::vector<std::span<const Order>>(factors.begin(), factors.end()));
}

bool passes_size_test(const Order& k) { return k.group_size() <= 2 * floor_sqrt(k.value); }

bool passes_translation_test(std::span<const Order> divisors) {
  const Order& k = divisors.back();
  for (std::size_t i = 1; i + 1 < divisors.size(); ++i) {
    const Order& rest = divisors[divisors.size() - 1 - i];
    if (k.group_size() > rest.group_size() && k.period / divisors[i].period > 4) return false;
  }
  return true;
}

std::vector<Order> surviving_divisors(std::uint64_t order, std::uint64_t p) {
  const std::vector<PrimePowers> factors = factor(order, p);
  std::vector<std::span<const Order>> own(factors.begin(), factors.end());
  std::vector<Order> survivors;
  for (const Order& k : divisors_of(own)) {
    if (k.value <= 3 || !passes_size_test(k)) continue;
    for (std::size_t i = 0; i < factors.size(); ++i) {
      const auto divides = [&](const Order& power) { return k.value % power.value == 0; };
      own[i] = {factors[i].begin(),
                std::find_if_not(factors[i].begin(), factors[i].end(), divides)};
    }
    if (passes_translation_test(divisors_of(own))) survivors.push_back(k);
  }
  std::sort(survivors.begin(), survivors.end(), [](auto a, auto b) { return a.value < b.value; });
  return survivors;
}

}  // namespace lightsout::detail
