// The quiet patterns mod K: the presses that change no light.
#pragma once

#include <lightsout/modular/board.hpp>
#include <lightsout/modular/puzzle.hpp>
#include <lightsout/questions/options.hpp>

namespace lightsout::modular {

struct Nullity {
  struct Power {
    Residue prime;
    std::uint64_t exponent;
    friend bool operator==(const Power&, const Power&) = default;
  };

  /// The fewest patterns of which all others are sums. Mod a prime, that is the dimension.
  std::uint64_t generators = 0;
  /// There are as many patterns as the product of these, one for each prime of the modulus.
  std::vector<Power> count = {};

  /// That number, as in "2^7*3^2"; or "1".
  std::string count_text() const;

  friend bool operator==(const Nullity&, const Nullity&) = default;
};

/// Chase and dense fit every puzzle. If the modulus has no square factor, gcd fits the plus and the
/// neighbours rule on a grid, a cylinder or a torus, and sieve fits the plus rule on a square grid.
Nullity nullity(const Puzzle& puzzle, Residue modulus, const Options& options = {},
                const Context& context = {});

/// As many generators as the nullity. Mod a prime, they are in reduced echelon form.
std::vector<Board> quiet_patterns(const Puzzle& puzzle, Residue modulus,
                                  const Options& options = {}, const Context& context = {});

}  // namespace lightsout::modular
