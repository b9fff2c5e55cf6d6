// A board's solutions, up to its symmetries. A solution is known by its presses at the pivots of
// the quiet patterns, so a symmetry is an affine map on that many bits.
#pragma once

#include <functional>
#include <map>

#include <lightsout/puzzle/puzzle.hpp>

namespace lightsout::detail {

// The symmetries of a board: permutations of the cells that keep the puzzle and one set of lights.

/// The image of each cell, by the puzzle's numbers.
using CellMap = std::function<std::size_t(std::size_t)>;
using VisitSymmetry = std::function<void(const CellMap&)>;

struct Symmetries {
  /// At least as many as `for_each` visits.
  double most;
  /// Visits a whole group. On a thin board, several of its elements may move the cells alike.
  std::function<void(const VisitSymmetry&)> for_each;
  /// Visits enough of them to generate the rest.
  std::function<void(const VisitSymmetry&)> for_each_generator;
};

/// A grid's flips and turns, and its shifts along joined edges. All three arguments must outlive
/// the result.
Symmetries grid_symmetries(const Puzzle& puzzle, const BitVector& lights, const Context& context);

/// Every automorphism of a puzzle that has a light on each button, and otherwise just the identity.
/// Throws LimitError past 4,096 lights.
Symmetries graph_symmetries(const Puzzle& puzzle, const BitVector& lights, const Context& context);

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
