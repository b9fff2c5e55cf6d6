// The symmetries of a board: permutations of the cells that keep the puzzle and one set of lights.
#pragma once

#include <functional>

#include <lightsout/puzzle/puzzle.hpp>

namespace lightsout::detail {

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

}  // namespace lightsout::detail
