// The fewest lights that must stay wrong: the least weight in a coset of the changes that presses
// can make.
#pragma once

#include <memory>
#include <optional>

#include <lightsout/methods/method.hpp>
#include <lightsout/minimal/least_weight.hpp>
#include <lightsout/worst/detail/fewest_terms.hpp>

namespace lightsout::detail {

/// A subspace with the covering radius of the changes. It leaves out lights that can be toggled
/// alone, or that do the same to the parity checks as an earlier one.
struct ReducedChanges {
  static ReducedChanges of(const Puzzle& puzzle, std::uint64_t nullity, const Context& context);

  /// In reduced echelon form.
  BitMatrix basis;
  /// The light at each position.
  std::vector<std::size_t> lights;
};

/// Several threads may use one.
class NearestSearch {
 public:
  NearestSearch(const Puzzle& puzzle, std::uint64_t nullity, const Context& context);

  /// The fewest lights whose sum with `change` presses can make. If the context cancels it, or a
  /// proof is out of reach, it returns the best that it found.
  Minimum find(const BitVector& change, const Context& context) const;

  /// Their number by another search. Throws LimitError if there is none within reach.
  std::uint64_t count_again(const BitVector& change, const Context& context) const;

 private:
  Puzzle puzzle_;
  std::uint64_t rank_;
  // With a small rank, the changes are searched.
  std::optional<LeastWeight> changes_;
  // With few checks, the lights' columns in them are the terms of a sum.
  BitMatrix checks_;
  std::vector<std::size_t> lights_;
  std::optional<FewestTerms> terms_;
};

}  // namespace lightsout::detail
