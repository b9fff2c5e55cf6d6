#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include <lightsout/methods/method.hpp>
#include <lightsout/modular/polynomials.hpp>
#include <lightsout/nullity/sieve.hpp>

namespace lightsout {

/// The quiet patterns: the presses that change no light.
struct Nullity {
  /// There are as many patterns as the product of the modulus's primes to these powers.
  std::uint64_t exponent(std::size_t prime) const {
    return exponents.empty() ? generators : exponents[prime];
  }

  /// The fewest patterns of which all others are sums. Mod a prime, that is the dimension.
  std::uint64_t generators = 0;
  /// None mod a prime.
  std::vector<std::uint64_t> exponents = {};

  friend bool operator==(const Nullity&, const Nullity&) = default;
};

namespace modular {

/// The methods for the nullity mod one K, which share the sieve's counts. Several threads may use
/// it.
///
/// Chase and dense fit every puzzle. If the modulus has no square factor, gcd fits the plus and the
/// neighbours rule on a grid, a cylinder or a torus, and sieve fits the plus rule on a square grid.
class NullityMethods {
 public:
  explicit NullityMethods(const Ring& ring);

  /// Never automatic. Throws InputError if the method does not fit.
  Method choose(const Puzzle& puzzle, Method method) const;
  Method second_method(const Puzzle& puzzle, Method first) const;
  /// These take a method from one of those. They throw LimitError if memory is short.
  Plan plan(const Puzzle& puzzle, Method method, const Context& context) const;
  Nullity find(const Puzzle& puzzle, Method method, const Context& context);

  /// For the sieve mod one of the primes. It refers to this.
  SievePrime sieve_prime(std::size_t part);

 private:
  Plan plan_by(const Puzzle& puzzle, Method method, const Context& context) const;
  std::uint64_t dimension(const Puzzle& puzzle, std::size_t part, Method method,
                          const Context& context);

  Ring ring_;
  // One for each prime.
  std::deque<PointCounter> counters_;
};

}  // namespace modular

}  // namespace lightsout
