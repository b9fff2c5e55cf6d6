// A score function with symmetries needs a transform on only one part of each orbit of parts.
#pragma once

#include <lightsout/minimal/detail/linear_map.hpp>
#include <lightsout/minimal/detail/scores.hpp>

namespace lightsout::detail {

/// Cuts the points into parts that the symmetries permute. In the new coordinates, a part is the
/// points that share their top bits.
class Folding {
 public:
  /// Each symmetry is invertible and keeps every score. There are at most 2^`most_bits` parts.
  Folding(const ScoreFunction& function, std::span<const AffineMap> symmetries,
          std::size_t most_bits);

  /// In the new coordinates.
  const ScoreFunction& function() const { return function_; }
  /// How many top bits number a part.
  std::size_t bits() const { return bits_; }
  /// The parts whose images are all the others, rising.
  const std::vector<Word>& leading_parts() const { return leading_parts_; }

  /// Visits a point of a leading part, and its image in each part that this one stands for. The
  /// visitor gets the old coordinates.
  template <class Visit>
  void unfold(Word point, Visit visit) const {
    const Word old = to_old_(point);
    visit(old);
    for (const AffineMap* symmetry : unfoldings_[point >> (function_.dimension - bits_)])
      visit((*symmetry)(old));
  }

 private:
  ScoreFunction function_;
  std::size_t bits_;
  LinearMap<Word> to_old_;
  std::vector<Word> leading_parts_;
  std::vector<std::vector<const AffineMap*>> unfoldings_;
};

}  // namespace lightsout::detail
