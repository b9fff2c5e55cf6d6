#include <bit>

#include <lightsout/base/detail/integers.hpp>
#include <lightsout/nullity/detail/odd_prime_squares.hpp>

namespace lightsout::detail {
namespace {

// Whether z^n = 1, for z + 1/z = a.
bool order_divides(std::uint64_t a, std::uint64_t n, std::uint64_t prime) {
  std::array<std::uint64_t, 2> dickson = {2, a};
  for (int bit = static_cast<int>(std::bit_width(n)) - 1; bit >= 0; --bit) {
    const std::uint64_t one = n >> bit & 1;
    dickson[1 - one] = (dickson[0] * dickson[1] + prime - a) % prime;
    dickson[one] = (dickson[one] * dickson[one] + prime - 2) % prime;
  }
  return dickson[0] == 2;
}

// The least multiple of the prime that is the period of a path with this eigenvalue.
std::uint64_t period_with(std::uint64_t a, std::uint64_t prime) {
  std::uint64_t order = order_divides(a, prime - 1, prime) ? prime - 1 : prime + 1;
  for (const std::uint64_t factor : prime_factors(order)) {
    if (order_divides(a, order / factor, prime)) order /= factor;
  }
  return prime * (order % 2 == 0 ? order / 2 : order);
}

}  // namespace

OddPrimeSquares::OddPrimeSquares(std::uint64_t prime)
    : prime_(prime), end_periods_{period_with(prime - 3, prime), period_with(1, prime)} {}

std::uint64_t OddPrimeSquares::nullity(std::uint64_t roots, std::uint64_t period) const {
  std::uint64_t repeats = 1;
  while (period / repeats % prime_ == 0) repeats *= prime_;
  std::uint64_t nullity = roots * repeats;
  for (const std::uint64_t end : end_periods_) {
    // A pair counts in both orders. Mod 5, 2 is its own partner, and mod 3, -2 is.
    const bool is_own_partner = end == prime_;
    if (repeats > 1 && period % end == 0) nullity += repeats / 2 * (is_own_partner ? 1 : 2);
  }
  return nullity;
}

}  // namespace lightsout::detail
