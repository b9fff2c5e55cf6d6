// The geometry of a grid: which cells a press reaches.
#pragma once

#include <array>

#include <lightsout/puzzle/puzzle.hpp>

namespace lightsout::detail {

/// A position or a step, by layer, row and column: the order in which cells are numbered.
using Point = std::array<std::int64_t, 3>;

/// A grid's axes and its rule's steps, with no two steps alike once rings are taken into account,
/// and none that always leaves the board.
struct Lattice {
  Point size;
  std::array<bool, 3> ring;
  std::vector<Point> steps;

  /// The coordinate brought onto the axis, or -1 if it is off the board.
  std::int64_t wrap(std::size_t axis, std::int64_t at) const {
    if (at >= 0 && at < size[axis]) return at;
    if (!ring[axis]) return -1;
    return at < 0 ? at + size[axis] : at - size[axis];
  }
};

Lattice lattice_of(const Grid& grid);

/// Throws InputError if the parts of the description do not fit together.
void validate(const Grid& grid);

void for_each_button(const Grid& grid, const Puzzle::ButtonVisitor& visit);

}  // namespace lightsout::detail
