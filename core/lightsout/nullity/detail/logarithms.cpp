// Pohlig and Hellman's method finds a logarithm one digit at a time, with a prime of the group's
// size as each digit's radix. Baby and giant steps find a digit.
#include <algorithm>
#include <utility>

#include <lightsout/nullity/detail/integers.hpp>
#include <lightsout/nullity/detail/logarithms.hpp>

namespace lightsout::detail {
namespace {

// Logarithms to a base of known order.
class SteppedSearch {
 public:
  SteppedSearch(std::uint64_t base, std::uint64_t order, std::uint64_t modulus)
      : modulus_(modulus) {
    const std::uint64_t steps = std::min(order, 2 * floor_sqrt(order));
    for (std::uint64_t i = 0, power = 1; i < steps; ++i, power = multiply_mod(power, base, modulus))
      small_powers_.emplace_back(power, i);
    std::ranges::sort(small_powers_);
    step_back_ = power_mod(base, order - steps, modulus);
  }

  std::uint64_t logarithm(std::uint64_t power) const {
    for (std::uint64_t passed = 0;; passed += small_powers_.size()) {
      const auto found = std::ranges::lower_bound(small_powers_, power, {}, &Power::first);
      if (found != small_powers_.end() && found->first == power) return passed + found->second;
      power = multiply_mod(power, step_back_, modulus_);
    }
  }

 private:
  using Power = std::pair<std::uint64_t, std::uint64_t>;

  std::uint64_t modulus_;
  std::uint64_t step_back_;
  std::vector<Power> small_powers_;  // With their exponents.
};

}  // namespace

std::uint64_t primitive_root(std::uint64_t prime, std::uint64_t power) {
  const std::uint64_t size = power - power / prime;
  const std::vector<std::uint64_t> primes = distinct_primes(size);
  for (std::uint64_t root = 2;; ++root) {
    const auto falls_short = [&](std::uint64_t p) { return power_mod(root, size / p, power) == 1; };
    if (root % prime != 0 && std::ranges::none_of(primes, falls_short)) return root;
  }
}

std::vector<std::uint64_t> logarithms(std::span<const std::uint64_t> units, std::uint64_t root,
                                      std::uint64_t prime, std::uint64_t power) {
  const std::uint64_t size = power - power / prime;
  std::vector<std::uint64_t> exponents(units.size());
  // Each unit, divided by the root to the exponent so far.
  std::vector<std::uint64_t> rests(units.begin(), units.end());
  std::uint64_t place = 1;
  for (const std::uint64_t radix : prime_factors(size)) {
    const SteppedSearch search(power_mod(root, size / radix, power), radix, power);
    const std::uint64_t one_less = power_mod(root, size - place, power);
    for (std::size_t i = 0; i < units.size(); ++i) {
      const std::uint64_t digit =
          search.logarithm(power_mod(rests[i], size / place / radix, power));
      exponents[i] += digit * place;
      rests[i] = multiply_mod(rests[i], power_mod(one_less, digit, power), power);
    }
    place *= radix;
  }
  return exponents;
}

}  // namespace lightsout::detail
