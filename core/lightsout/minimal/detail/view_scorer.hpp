#pragma once

#include <lightsout/minimal/detail/scores.hpp>
#include <lightsout/minimal/detail/split_plan.hpp>

namespace lightsout::detail {

/// The score of one view, from tables of sums of the class's basis, cut down to its positions.
class ViewScorer {
 public:
  ViewScorer() = default;
  ViewScorer(const ClassView& seen, const BitVector& member);

  /// The score itself, unless the class is too large for tables.
  Score at_most(Word view) const;

 private:
  static constexpr std::size_t kMostPositions = 1 << 15;
  static constexpr std::size_t kTableBits = 4;

  Score positions_ = 0;
  BitMatrix sums_;  // The tables, one under another; the first includes the member.
};

}  // namespace lightsout::detail
