#include <algorithm>
#include <numeric>

#include <fmt/core.h>

#include <lightsout/base/error.hpp>
#include <lightsout/modular/detail/flint.hpp>
#include <lightsout/modular/detail/ring.hpp>

namespace lightsout::modular {

Ring::Ring(Residue modulus) : modulus_(modulus) {
  if (modulus < 2)
    throw InputError(
        fmt::format("a light has at least 2 states, so the modulus is not {}", modulus));
  for (const auto& [prime, exponent] : factorize(modulus)) {
    parts_.push_back(
        {static_cast<Residue>(prime), exponent, static_cast<Residue>(n_pow(prime, exponent))});
  }
}

bool Ring::is_squarefree() const {
  return std::ranges::all_of(parts_, [](const PrimePower& part) { return part.exponent == 1; });
}

Residue Ring::inverse(Residue a) const {
  if (a <= 1) return a;
  return std::gcd(a, modulus_) == 1 ? static_cast<Residue>(n_invmod(a, modulus_)) : 0;
}

Residue Ring::idempotent(const PrimePower& part) const {
  const Residue others = modulus_ / part.value;
  return multiply(others, static_cast<Residue>(n_invmod(others % part.value, part.value)));
}

void Ring::add_multiple(std::span<Residue> to, std::span<const Residue> from,
                        Residue factor) const {
  if (factor == 0) return;
  const ulong scaled = n_mulmod_precomp_shoup(factor, modulus_);
  for (std::size_t i = 0; i < from.size(); ++i)
    to[i] = add(to[i], static_cast<Residue>(n_mulmod_shoup(factor, from[i], scaled, modulus_)));
}

Residue Ring::dot(std::span<const Residue> a, std::span<const Residue> b) const {
  __uint128_t sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i) sum += std::uint64_t{a[i]} * b[i];
  return static_cast<Residue>(sum % modulus_);
}

}  // namespace lightsout::modular
