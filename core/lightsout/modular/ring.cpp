#include <algorithm>
#include <numeric>
#include <utility>

#include <fmt/core.h>

#include <lightsout/base/detail/integers.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/modular/ring.hpp>

namespace lightsout::modular {

namespace {

// By Euclid's algorithm; 0 if there is none.
Residue inverse_mod(std::int64_t a, std::int64_t modulus) {
  std::int64_t factor = 1;
  std::int64_t earlier_factor = 0;
  for (std::int64_t earlier = modulus; a > 1;) {
    earlier_factor = std::exchange(factor, earlier_factor - earlier / a * factor);
    earlier = std::exchange(a, earlier % a);
  }
  return a == 0 ? 0 : static_cast<Residue>(factor < 0 ? factor + modulus : factor);
}

}  // namespace

std::vector<std::pair<std::uint64_t, unsigned>> factorize(std::uint64_t number) {
  std::vector<std::pair<std::uint64_t, unsigned>> powers;
  for (const std::uint64_t prime : detail::prime_factors(number)) {
    if (powers.empty() || powers.back().first != prime) powers.emplace_back(prime, 0);
    ++powers.back().second;
  }
  return powers;
}

void refuse_without_flint(std::string_view job) {
  throw LimitError(fmt::format("{} needs a library that was built with FLINT", job));
}

Ring::Ring(Residue modulus, Elimination elimination)
    : modulus_(modulus), elimination_(elimination) {
  if (modulus < 2)
    throw InputError(
        fmt::format("a light has at least 2 states, so the modulus is not {}", modulus));
  for (const auto& [prime, exponent] : factorize(modulus)) {
    parts_.push_back(
        {static_cast<Residue>(prime), exponent,
         static_cast<Residue>(detail::power_mod(prime, exponent, std::uint64_t{1} << 32))});
  }
}

bool Ring::is_squarefree() const {
  return std::ranges::all_of(parts_, [](const PrimePower& part) { return part.exponent == 1; });
}

Residue Ring::inverse(Residue a) const { return inverse_mod(a, modulus_); }

Residue Ring::idempotent(const PrimePower& part) const {
  const Residue others = modulus_ / part.value;
  return multiply(others, inverse_mod(others % part.value, part.value));
}

void Ring::add_multiple(std::span<Residue> to, std::span<const Residue> from,
                        Residue factor) const {
  if (factor == 0) return;
  // Shoup's product: the quotient from `scaled` is the true one, or 1 less.
  const std::uint64_t modulus = modulus_;
  const auto scaled = static_cast<Residue>((std::uint64_t{factor} << 32) / modulus);
  for (std::size_t i = 0; i < from.size(); ++i) {
    const std::uint64_t value = from[i];
    const std::uint64_t product = value * factor - (value * scaled >> 32) * modulus;
    to[i] = add(to[i], static_cast<Residue>(product >= modulus ? product - modulus : product));
  }
}

Residue Ring::dot(std::span<const Residue> a, std::span<const Residue> b) const {
  __uint128_t sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i) sum += std::uint64_t{a[i]} * b[i];
  return static_cast<Residue>(sum % modulus_);
}

}  // namespace lightsout::modular
