#include <algorithm>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include <lightsout/base/detail/integers.hpp>
#include <lightsout/gf2/bit_matrix.hpp>
#include <lightsout/nullity/detail/orbits.hpp>

namespace lightsout::detail {
namespace {

// Pohlig and Hellman's method finds a logarithm one digit at a time, with a prime of the group's
// size as each digit's radix. Baby and giant steps find a digit.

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

// The least number whose powers are all the units modulo `power`, a power of the odd `prime`.
std::uint64_t primitive_root(std::uint64_t prime, std::uint64_t power) {
  const std::uint64_t size = power - power / prime;
  const std::vector<std::uint64_t> primes = distinct_primes(size);
  for (std::uint64_t root = 2;; ++root) {
    const auto falls_short = [&](std::uint64_t p) { return power_mod(root, size / p, power) == 1; };
    if (root % prime != 0 && std::ranges::none_of(primes, falls_short)) return root;
  }
}

// The exponents that take a primitive root to each of the units. Time and memory go as the square
// root of the largest prime in the number of units.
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

PrimeComponent component_of(std::uint64_t prime, std::uint64_t power) {
  PrimeComponent component{prime, power, primitive_root(prime, power), {}};
  std::vector<std::uint64_t> primes;
  for (std::uint64_t p = 2; p <= kMostMultiplier; ++p) {
    if (p != prime && prime_factors(p).size() == 1) primes.push_back(p);
  }
  const std::vector<std::uint64_t> found = logarithms(primes, component.root, prime, power);
  for (std::size_t i = 0; i < primes.size(); ++i) {
    for (std::uint64_t step = primes[i]; step <= kMostMultiplier; step *= primes[i]) {
      for (std::uint64_t multiple = step; multiple <= kMostMultiplier; multiple += step) {
        std::uint64_t& logarithm = component.logarithms[multiple];
        logarithm = (logarithm + found[i]) % (power - power / prime);
      }
    }
  }
  return component;
}

// Of a number below twice the modulus.
std::uint64_t remainder(std::uint64_t n, std::uint64_t modulus) { return std::min(n, n - modulus); }

// Shoup's product modulo k, which needs no division.
class FixedFactor {
 public:
  FixedFactor(std::uint64_t factor, std::uint64_t k)
      : factor_(factor), k_(k), share_(static_cast<Word>((__uint128_t{factor} << kWordBits) / k)) {}

  std::uint64_t operator()(std::uint64_t n) const {
    const auto quotient = static_cast<Word>(__uint128_t{n} * share_ >> kWordBits);
    return remainder(n * factor_ - quotient * k_, k_);
  }

 private:
  std::uint64_t factor_;
  std::uint64_t k_;
  std::uint64_t share_;
};

}  // namespace

std::vector<PrimeComponent> components_of(std::uint64_t k) {
  std::vector<PrimeComponent> components;
  for (const std::uint64_t prime : distinct_primes(k)) {
    std::uint64_t power = prime;
    while (k / power % prime == 0) power *= prime;
    components.push_back(component_of(prime, power));
  }
  return components;
}

// The lattice is spanned by the logarithms of 2 and -1, by the meaning of a step, and by each
// exponent's period. Euclid's algorithm makes that triangular.
OrbitRows::OrbitRows(std::uint64_t k, std::span<const PrimeComponent> components,
                     std::uint64_t divisor)
    : k_(k), components_(components), divisor_(divisor), basis_(components.size() + 1) {
  const std::size_t last = components.size();
  std::array<Exponents, 3> others{};
  auto& [two, minus_one, step] = others;
  periods_[last] = 1;
  for (std::size_t j = 0; j < last; ++j) {
    const auto& [prime, power, root, logarithms] = components[j];
    powers_[j] = std::gcd(divisor, power);
    periods_[j] = powers_[j] - powers_[j] / prime;
    periods_[last] = std::lcm(periods_[last], periods_[j]);
    two[j] = logarithms[2] % periods_[j];
    minus_one[j] = periods_[j] / 2;
    step[j] = periods_[j] - 1;
    const std::uint64_t only_here = power_mod(k / power, power - power / prime, k);
    step_ = remainder(step_ + multiply_mod(only_here, root, k), k);
  }
  step[last] = 1 % periods_[last];
  for (std::size_t j = 0; j <= last; ++j) {
    basis_[j][j] = periods_[j];
    for (Exponents& other : others) {
      for (; other[j] != 0; std::swap(basis_[j], other)) reduce(basis_[j], other, j);
    }
    size_ *= basis_[j][j];
  }
  for (std::size_t j = 0; j <= last; ++j) {
    Exponents wrapped{};
    wrapped[j] = basis_[j][j];
    carries_.push_back(reduced(wrapped));
  }
  for (std::uint64_t multiplier = 1; multiplier <= kMostMultiplier; multiplier += 2) {
    Exponents added{};
    for (std::size_t j = 0; j < last; ++j)
      added[j] = components[j].logarithms[multiplier] % periods_[j];
    multipliers_.push_back(reduced(added));
  }
}

Exponents OrbitRows::reduced(Exponents exponents) const {
  for (std::size_t j = 0; j < basis_.size(); ++j) reduce(exponents, basis_[j], j);
  return exponents;
}

void OrbitRows::reduce(Exponents& exponents, const Exponents& vector,
                       std::size_t coordinate) const {
  if (exponents[coordinate] < vector[coordinate]) return;
  const std::uint64_t times = exponents[coordinate] / vector[coordinate];
  exponents[coordinate] %= vector[coordinate];
  for (std::size_t j = coordinate + 1; j < basis_.size(); ++j) {
    if (vector[j] == 0) continue;
    exponents[j] = remainder(
        exponents[j] + periods_[j] - multiply_mod(times, vector[j], periods_[j]), periods_[j]);
  }
}

Exponents OrbitRows::exponents_of(std::uint64_t orbit) const {
  Exponents exponents{};
  for (std::size_t j = basis_.size(); j-- > 0; orbit /= basis_[j][j])
    exponents[j] = orbit % basis_[j][j];
  return exponents;
}

void OrbitRows::members(std::uint64_t first, std::span<std::uint64_t> members) const {
  // Each member comes from the one this far back, so that the products do not wait for each other.
  constexpr std::size_t kChains = 4;
  const FixedFactor step(step_, k_);
  const FixedFactor stride(power_mod(step_, kChains, k_), k_);
  // From one row to the next, most terms of the sum stay the same.
  Exponents known;
  known.fill(UINT64_MAX);
  Exponents terms{};
  while (!members.empty()) {
    const Exponents exponents = exponents_of(first);
    std::uint64_t sum = 0;
    for (std::size_t j = 0; j < components_.size(); ++j) {
      if (std::exchange(known[j], exponents[j]) != exponents[j])
        terms[j] = k_ / powers_[j] * power_mod(components_[j].root, exponents[j], powers_[j]);
      sum = remainder(sum + terms[j], k_);
    }
    const std::uint64_t offset = exponents[components_.size()];
    const auto run = members.first(std::min<std::uint64_t>(members.size(), length() - offset));
    run[0] = multiply_mod(sum, power_mod(step_, offset, k_), k_);
    for (std::size_t i = 1; i < std::min(kChains, run.size()); ++i) run[i] = step(run[i - 1]);
    for (std::size_t i = kChains; i < run.size(); ++i) run[i] = stride(run[i - kChains]);
    first += run.size();
    members = members.subspan(run.size());
  }
}

OrbitRows::Place OrbitRows::image_of(const OrbitRows& from, const Exponents& orbit,
                                     std::uint64_t multiplier) const {
  Exponents exponents = orbit;
  const Exponents& added = multipliers_[multiplier / 2];
  const std::size_t last = components_.size();
  std::uint64_t row = 0;
  std::uint64_t rows = 1;
  for (std::size_t j = 0; j < last; ++j) {
    // Then nothing is carried into this exponent either.
    if (from.basis_[j][j] == 1) continue;
    const std::uint64_t count = basis_[j][j];
    const std::uint64_t sum = exponents[j] + added[j];
    row = row * count + sum % count;
    rows = std::min(count - sum % count, from.basis_[j][j] - orbit[j]);
    for (std::size_t i = j + 1; i <= last; ++i) exponents[i] += sum / count * carries_[j][i];
  }
  return {row * length(), (exponents[last] + added[last]) % length(), rows};
}

}  // namespace lightsout::detail
