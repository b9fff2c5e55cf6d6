// A board's solutions, up to its symmetries. A solution is known by its presses at the pivots of
// the quiet patterns, so a symmetry is an affine map on that many bits.
#pragma once

#include <map>

#include <lightsout/count/detail/symmetries.hpp>

namespace lightsout::detail {

/// By Burnside's lemma, the classes number the mean of the solutions that each symmetry fixes.
struct FixedSolutions {
  /// How many of the symmetries fix 2^k solutions; the others fix none.
  std::map<std::uint64_t, std::uint64_t> by_dimension;
  std::uint64_t symmetries = 0;
};

class SolutionClasses {
 public:
  /// `basis` is the quiet patterns, in reduced echelon form, and `solution` makes the `change`. The
  /// puzzle, the change and the context must outlive it.
  SolutionClasses(const Puzzle& puzzle, const BitMatrix& basis, const BitVector& change,
                  BitVector solution, const Context& context);

  /// Whether each of the next two is within reach, and the first the quicker.
  bool can_take_mean() const;
  bool can_join() const;
  bool prefers_mean() const { return can_take_mean() && !(symmetries_.most > 1e4 && can_join()); }

  FixedSolutions fixed() const;
  /// The classes, by joining each solution to its images.
  std::uint64_t joined() const;

  /// The classes among some solutions, which the symmetries must map to each other. With `check`,
  /// both ways are taken where they are within reach, and a difference throws CheckError.
  std::uint64_t among(std::span<const BitVector> solutions, bool check) const;

 private:
  void require_few_symmetries() const;
  // Column i is the image of pattern i, and the last that of the solution with no pivot pressed.
  BitMatrix affine_map(const CellMap& map) const;
  std::uint64_t join(const std::vector<Word>& sorted) const;

  const Puzzle& puzzle_;
  BitMatrix by_button_;
  std::vector<std::size_t> pivots_;
  BitVector origin_;
  const Context& context_;
  Symmetries symmetries_;
};

}  // namespace lightsout::detail
