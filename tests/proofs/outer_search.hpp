// The first half of the proof: it tries all balances of the outer types.
//
// The inner types span the lowest 8 coordinates. For each value x of those, let Q(x) be the
// greatest score that the outer types have there. The inner types' scores must then stay below cap
// - Q(x).
//
// A *flat* is 32 inner types of count 1 that fill the half of a 6-dimensional subspace outside a
// hyperplane, which holds no type. Their scores are means of the inner types' scores, come in pairs
// of opposite sign, agree modulo 4, and have the mean square 32. So Q must leave room for that. The
// same holds in every subspace whose outer types are all chosen, and this cuts the search short.
#pragma once

#include <lightsout/worst/detail/types.hpp>

#include "tests/proofs/span.hpp"

namespace lightsout::proof {

inline constexpr unsigned kInnerDimension = 8;
inline constexpr std::size_t kInnerSize = 1 << kInnerDimension;

/// Q, for each x.
using Offsets = std::vector<int>;

/// Balances that pass every test.
struct Survivor {
  detail::Balances balances;
  Offsets offsets;
};

class OuterSearch {
 public:
  /// The outer types are chosen in their order, and in two stages. Those of the first are all that
  /// lie in some subspace with the inner ones.
  OuterSearch(const detail::TypeCounts& inner, detail::TypeCounts outer, std::size_t first_stage);

  /// Those of the first stage, up to adding quiet patterns; or all that go on from one of them.
  std::vector<Survivor> survivors(const detail::Balances& start, int cap);

  /// Whether these balances pass every test.
  bool passes(const detail::Balances& balances, int cap);

 private:
  using Scores = std::vector<std::int16_t>;

  // A subspace whose basis starts with a flat's, and goes on with its other inner vectors.
  struct Test {
    std::vector<std::size_t> members = {};
    std::vector<Scores> signs = {};
    // The scores from the first 0, 1, 2, ... members, and the balances that they were made for.
    std::vector<Scores> sums = {};
    std::vector<int> summed = {};
  };

  Test make_test(Span ordered, const Span& subspace) const;
  std::span<const std::int16_t> greatest_scores(Test& test);
  bool passes_at(std::size_t depth, int cap);
  void choose(std::size_t depth, Test& whole, int cap, std::vector<Survivor>& found);

  detail::TypeCounts outer_;
  std::vector<bool> is_sign_free_;
  // Those that can be made once each type is chosen.
  std::vector<std::vector<Test>> tests_;
  // For each stage, with all of its types.
  std::vector<Test> wholes_;
  detail::Balances balances_;
};

}  // namespace lightsout::proof
