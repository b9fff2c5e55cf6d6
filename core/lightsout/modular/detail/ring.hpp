// Arithmetic mod K.
#pragma once

#include <lightsout/modular/board.hpp>

namespace lightsout::modular {

using Vector = std::vector<Residue>;
using Rows = std::vector<Vector>;

constexpr Residue subtract(Residue a, Residue b, Residue modulus) {
  return a >= b ? a - b : a + (modulus - b);
}

struct PrimePower {
  Residue prime;
  unsigned exponent;
  Residue value;
};

class Ring {
 public:
  /// Throws InputError on a modulus below 2.
  explicit Ring(Residue modulus);

  Residue modulus() const { return modulus_; }
  /// The modulus is their product. The primes rise.
  const std::vector<PrimePower>& parts() const { return parts_; }
  bool is_prime() const { return parts_.size() == 1 && is_squarefree(); }
  bool is_squarefree() const;

  Residue of(std::int64_t value) const {
    const std::int64_t rest = value >= 0 && value < modulus_ ? value : value % modulus_;
    return static_cast<Residue>(rest < 0 ? rest + modulus_ : rest);
  }
  Residue add(Residue a, Residue b) const { return subtract(a, modulus_ - b, modulus_); }
  Residue negate(Residue a) const { return subtract(0, a, modulus_); }
  /// a b + c.
  Residue multiply(Residue a, Residue b, Residue c = 0) const {
    return static_cast<Residue>((std::uint64_t{a} * b + c) % modulus_);
  }
  /// 0 if there is none.
  Residue inverse(Residue a) const;
  /// The residue that is 1 mod this part, and 0 mod the others.
  Residue idempotent(const PrimePower& part) const;

  /// Adds `factor` times `from`.
  void add_multiple(std::span<Residue> to, std::span<const Residue> from, Residue factor) const;
  Residue dot(std::span<const Residue> a, std::span<const Residue> b) const;

 private:
  Residue modulus_;
  std::vector<PrimePower> parts_;
};

}  // namespace lightsout::modular
