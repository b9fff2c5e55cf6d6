#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>

#include <lightsout/base/detail/integers.hpp>

namespace lightsout::detail {
namespace {

// Miller and Rabin's test, which these bases make exact below 2^64. n is odd and above 37.
bool is_prime(std::uint64_t n) {
  constexpr std::array<std::uint64_t, 12> kBases = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
  return std::all_of(kBases.begin(), kBases.end(), [n](std::uint64_t base) {
    std::uint64_t x = power_mod(base, (n - 1) >> std::countr_zero(n - 1), n);
    if (x == 1) return true;
    for (int left = std::countr_zero(n - 1); left > 0; --left, x = multiply_mod(x, x, n)) {
      if (x == n - 1) return true;
    }
    return false;
  });
}

// Pollard's rho, with one gcd for many steps. A batch that catches all of n starts a new walk.
std::uint64_t find_factor(std::uint64_t n) {
  if (const std::uint64_t root = floor_sqrt(n); root * root == n) return root;
  for (std::uint64_t offset = 1;; ++offset) {
    std::uint64_t runner = 2;
    std::uint64_t divisor = 1;
    for (std::uint64_t length = 1; divisor == 1; length *= 2) {
      const std::uint64_t anchor = runner;
      std::uint64_t product = 1;
      for (std::uint64_t step = 1; step <= length && divisor == 1; ++step) {
        runner = (multiply_mod(runner, runner, n) + offset) % n;
        product = multiply_mod(product, std::max(runner, anchor) - std::min(runner, anchor), n);
        if (step % 64 == 0 || step == length) divisor = std::gcd(product, n);
      }
    }
    if (divisor != n) return divisor;
  }
}

constexpr std::uint64_t kTrialLimit = 1024;

// n has no prime factor below kTrialLimit, or else is itself prime.
void add_large_factors(std::uint64_t n, std::vector<std::uint64_t>& primes) {
  if (n < kTrialLimit * kTrialLimit || is_prime(n)) return primes.push_back(n);
  const std::uint64_t factor = find_factor(n);
  add_large_factors(factor, primes);
  add_large_factors(n / factor, primes);
}

}  // namespace

std::uint64_t power_mod(std::uint64_t base, std::uint64_t exponent, std::uint64_t modulus) {
  std::uint64_t power = 1 % modulus;
  for (; exponent > 0; exponent >>= 1, base = multiply_mod(base, base, modulus)) {
    if ((exponent & 1) != 0) power = multiply_mod(power, base, modulus);
  }
  return power;
}

std::uint64_t floor_sqrt(std::uint64_t n) {
  auto root = static_cast<std::uint64_t>(std::sqrt(static_cast<double>(n)));
  while (root * root > n) --root;
  while ((root + 1) * (root + 1) <= n) ++root;
  return root;
}

std::vector<std::uint64_t> prime_factors(std::uint64_t n) {
  std::vector<std::uint64_t> primes(std::countr_zero(n), 2);
  n >>= std::countr_zero(n);
  for (std::uint64_t p = 3; p < kTrialLimit && p * p <= n; p += 2) {
    for (; n % p == 0; n /= p) primes.push_back(p);
  }
  if (n > 1) add_large_factors(n, primes);
  std::sort(primes.begin(), primes.end());
  return primes;
}

std::vector<std::uint64_t> distinct_primes(std::uint64_t n) {
  std::vector<std::uint64_t> primes = prime_factors(n);
  primes.erase(std::unique(primes.begin(), primes.end()), primes.end());
  return primes;
}

}  // namespace lightsout::detail
