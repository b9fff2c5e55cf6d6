#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include <lightsout/base/context.hpp>
#include <lightsout/gf2/bit_matrix.hpp>

namespace lightsout {

enum class Search {
  automatic,
  gray,    ///< visits every vector, one basis vector at a time: the reference
  walsh,   ///< scores every vector by a blocked Walsh-Hadamard transform
  split,   ///< transforms four classes of positions apart, and joins their best
  sets,    ///< raises a bound over disjoint information sets; quick where the least weight is small
  states,  ///< fills a table of all the cosets; for a subspace with at most 32 parity checks
  narrow,  ///< a dynamic programme for trees and strips; it needs a puzzle, and so a Minimizer
};

/// "auto" names Search::automatic. Throws an InputError that lists the known names.
Search search_named(std::string_view name);
std::string_view name_of(Search search);

struct SearchOptions {
  Search search = Search::automatic;
  /// How many of the lightest vectors to return.
  std::size_t keep = 1;
  /// Whether the split may skip what the symmetries make needless. Without it, `sets` and `narrow`
  /// also take the positions in another order, which serves a check. No proven result depends on
  /// it.
  bool use_symmetry = true;
  /// How many of each class's best scores the split keeps at first; 0 lets it choose.
  std::size_t list_length = 0;
  /// Search::automatic starts no proof that it expects to take one thread longer than this.
  double most_seconds = 3e5;
};

struct Minimum {
  /// Of equal weight, and never none. If `proven`, they are the first in the order of their
  /// strings of 0 and 1, whichever search ran.
  std::vector<BitVector> vectors;
  std::uint64_t weight = 0;
  /// No vector is lighter than this.
  std::uint64_t lower_bound = 0;
  /// Whether the search was completed, so that `lower_bound` equals `weight`.
  bool proven = false;
};

/// What is known about the positions beside the basis.
struct Structure {
  /// Four sets that partition the positions, each seeing about half of the basis's dimensions; or
  /// none. Any partition gives right results.
  std::vector<BitVector> classes = {};
  /// A group of permutations of the positions, less the identity. Only those are used that map the
  /// coset to itself, and classes to classes.
  std::vector<std::vector<std::uint32_t>> symmetries = {};
};

/// Finds the lightest vectors in the cosets of one subspace. Several threads may use one object.
class LeastWeight {
 public:
  /// The rows span the subspace; they need not be independent.
  explicit LeastWeight(BitMatrix basis, SearchOptions options = {}, const Structure& structure = {},
                       const Context& context = {});

  /// A rough time for a proof on one thread; infinite where only a light vector can be proven.
  double seconds() const;

  /// If the context cancels it, or a proof is out of reach, it returns the best that it found.
  Minimum find(const BitVector& member, const Context& context = {}) const;

 private:
  struct Setup;
  std::shared_ptr<const Setup> setup_;
};

}  // namespace lightsout
