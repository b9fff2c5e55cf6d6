#pragma once

#include <lightsout/questions/level_pack.hpp>

namespace lightsout::detail {

/// The changes that presses can make, and that have a symmetry. They are a subspace.
class SymmetricBoards {
 public:
  /// Throws InputError if the cells or the target lack the symmetry, and LimitError past 40,000
  /// cells.
  SymmetricBoards(const Game& game, BoardSymmetry symmetry, const Context& context);

  /// The sets of cells that the symmetry maps to each other.
  const std::vector<std::vector<std::size_t>>& groups() const { return groups_; }
  bool has_symmetry(const BitVector& lights) const;

  std::size_t dimension() const { return basis_.rows(); }
  /// `picks` has a bit for each dimension.
  BitVector change(const BitVector& picks) const;

 private:
  std::size_t lights_;
  std::vector<std::vector<std::size_t>> groups_;
  BitMatrix basis_;  // A column for each group.
};

}  // namespace lightsout::detail
