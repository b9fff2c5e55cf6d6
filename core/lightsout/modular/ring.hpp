// Arithmetic mod K.
#pragma once

#include <span>
#include <vector>

#include <lightsout/puzzle/game.hpp>

namespace lightsout::modular {

using Vector = std::vector<Residue>;
using Rows = std::vector<Vector>;

/// Each prime with its exponent, in rising order.
std::vector<std::pair<std::uint64_t, unsigned>> factorize(std::uint64_t number);

#if defined(LIGHTSOUT_FLINT)
inline constexpr bool kHasFlint = true;
#else
inline constexpr bool kHasFlint = false;
#endif

/// For what only the engines under flint/ do, in a build without them. Throws LimitError.
[[noreturn]] void refuse_without_flint(std::string_view job);

/// The plain one shares no code with FLINT's, and so checks it. Without FLINT, it is the fastest.
enum class Elimination { fastest, plain };

struct PrimePower {
  Residue prime;
  unsigned exponent;
  Residue value;
};

class Ring {
 public:
  /// Throws InputError on a modulus below 2.
  explicit Ring(Residue modulus, Elimination elimination = Elimination::fastest);

  /// The ring of a divisor, with the same elimination.
  Ring mod(Residue divisor) const { return Ring(divisor, elimination_); }
  Elimination elimination() const { return elimination_; }

  Residue modulus() const { return modulus_; }
  /// The modulus is their product. The primes rise.
  const std::vector<PrimePower>& parts() const { return parts_; }
  bool is_prime() const { return parts_.size() == 1 && is_squarefree(); }
  bool is_squarefree() const;

  Residue of(std::int64_t value) const {
    const std::int64_t rest = value >= 0 && value < modulus_ ? value : value % modulus_;
    return static_cast<Residue>(rest < 0 ? rest + modulus_ : rest);
  }
  Residue add(Residue a, Residue b) const { return difference(a, modulus_ - b, modulus_); }
  Residue negate(Residue a) const { return difference(0, a, modulus_); }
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
  Elimination elimination_;
  std::vector<PrimePower> parts_;
};

}  // namespace lightsout::modular
