#include <algorithm>
#include <bit>
#include <numeric>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/nullity/detail/integers.hpp>
#include <lightsout/nullity/detail/orders.hpp>

namespace lightsout::detail {
namespace {

std::vector<PrimePowers> factor(std::uint64_t odd) {
  std::vector<PrimePowers> factors;
  for (const std::uint64_t prime : distinct_primes(odd)) {
    std::uint64_t power = prime;
    while (odd / power % prime == 0) power *= prime;
    factors.push_back(prime_powers(prime, prime - 1, power));
  }
  return factors;
}

}  // namespace

Order operator*(const Order& a, const Order& b) {
  if (a.value == 1) return b;
  if (b.value == 1) return a;
  // The exponents that give -1 are the odd multiples of half the period.
  return {a.value * b.value, std::lcm(a.period, b.period),
          a.has_minus_one && b.has_minus_one &&
              std::countr_zero(a.period) == std::countr_zero(b.period)};
}

PrimePowers prime_powers(std::uint64_t prime, std::uint64_t multiple, std::uint64_t most) {
  std::uint64_t period = multiple;
  for (const std::uint64_t p : prime_factors(multiple)) {
    if (power_mod(2, period / p, prime) == 1) period /= p;
  }
  PrimePowers powers = {{prime, period, period % 2 == 0}};
  while (powers.back().value <= most / prime) {
    Order next = powers.back();
    next.value *= prime;
    if (power_mod(2, next.period, next.value) != 1) next.period *= prime;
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

std::vector<Order> divisors_of(std::uint64_t odd) {
  const std::vector<PrimePowers> factors = factor(odd);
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

std::vector<Order> surviving_divisors(std::uint64_t odd) {
  const std::vector<PrimePowers> factors = factor(odd);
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

// A divisor's degree divides its multiple's. So every order that can pass the size test is a
// product of primes of degree at most sqrt(most), and a search through those products can stop
// wherever the degree passes that bound.

namespace {

// Entry i is for 2 i + 1.
std::vector<bool> odd_composites(std::uint64_t most, const Context& context) {
  std::vector<bool> composite((most + 1) / 2);
  // A segment stays in cache.
  constexpr std::uint64_t kSegment = 1 << 21;
  for (std::uint64_t begin = 0; begin < composite.size(); begin += kSegment) {
    report_progress(context, 0);
    const std::uint64_t end = std::min<std::uint64_t>(begin + kSegment, composite.size());
    for (std::uint64_t p = 3; p * p / 2 < end; p += 2) {
      if (composite[p / 2]) continue;
      const std::uint64_t first = std::max(p * p / 2, begin + (p / 2 + p - begin % p) % p);
      for (std::uint64_t i = first; i < end; i += p) composite[i] = true;
    }
  }
  return composite;
}

// A prime of degree D is 1 modulo 2 D, so each degree has one progression to try.
std::vector<PrimePowers> primes_of_small_degree(std::uint64_t most, const Context& context) {
  const std::vector<bool> composite = odd_composites(most, context);
  std::vector<std::vector<PrimePowers>> by_degree(floor_sqrt(most));
  parallel_for(by_degree.size(), context, [&](std::size_t index, int /*thread*/) {
    const std::uint64_t degree = index + 1;
    const std::uint64_t end = degree < 40 ? std::min(most, (std::uint64_t{1} << degree) + 1) : most;
    for (std::uint64_t p = 2 * degree + 1; p <= end; p += 2 * degree) {
      if (composite[p / 2] || !two_power_is_unit_sign(degree, p)) continue;
      PrimePowers powers = prime_powers(p, 2 * degree, most);
      if (powers[0].degree() == degree) by_degree[index].push_back(std::move(powers));
    }
  });
  std::vector<PrimePowers> primes;
  for (const auto& some : by_degree) primes.insert(primes.end(), some.begin(), some.end());
  std::sort(primes.begin(), primes.end(),
            [](const auto& a, const auto& b) { return a[0].value < b[0].value; });
  return primes;
}

// Builds orders from their largest prime downward.
struct OrderSearch {
  std::span<const PrimePowers> primes;
  std::uint64_t most;
  std::uint64_t most_degree = floor_sqrt(most);
  std::vector<std::span<const Order>> factors = {};
  std::vector<Order> survivors = {};

  void extend(const Order& base, std::size_t prime) {
    for (std::size_t exponent = 1; exponent <= primes[prime].size(); ++exponent) {
      const Order& power = primes[prime][exponent - 1];
      if (power.value > most / base.value) return;
      const Order k = base * power;
      if (k.degree() > most_degree) return;
      factors.emplace_back(primes[prime].data(), exponent);
      if (k.value > 3 && passes_size_test(k) && passes_translation_test(divisors_of(factors))) {
        survivors.push_back(k);
      }
      const std::uint64_t room = most / k.value;
      for (std::size_t next = 0; next < prime && primes[next][0].value <= room; ++next) {
        extend(k, next);
      }
      factors.pop_back();
    }
  }
};

}  // namespace

std::vector<Order> surviving_orders(std::uint64_t most, const Context& context) {
  require_memory(context, static_cast<double>(most) / 16, "the sieve's table of primes");
  const std::vector<PrimePowers> primes = primes_of_small_degree(most, stage(context, 0, 0.7));
  std::vector<OrderSearch> searches(thread_count(context), OrderSearch{primes, most});
  parallel_for(primes.size(), stage(context, 0.7, 1),
               [&](std::size_t prime, int thread) { searches[thread].extend({}, prime); });
  std::vector<Order> survivors;
  for (const OrderSearch& search : searches) {
    survivors.insert(survivors.end(), search.survivors.begin(), search.survivors.end());
  }
  std::sort(survivors.begin(), survivors.end(), [](auto a, auto b) { return a.value < b.value; });
  return survivors;
}

}  // namespace lightsout::detail
