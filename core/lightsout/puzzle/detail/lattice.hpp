// A grid that looks the same from every cell, with its stencil reduced mod 2.
#pragma once

#include <algorithm>
#include <array>

#include <lightsout/puzzle/geometry.hpp>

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

/// Nothing unless the rule has a stencil, and the board is a product of paths and rings.
std::optional<Lattice> lattice_of(const Grid& grid);

/// Sorts the items, and keeps one of each that is there an odd number of times.
template <class Item>
void cancel_pairs(std::vector<Item>& items) {
  std::sort(items.begin(), items.end());
  std::size_t kept = 0;
  for (const Item& item : items) {
    if (kept > 0 && items[kept - 1] == item) {
      --kept;
    } else {
      items[kept++] = item;
    }
  }
  items.resize(kept);
}

}  // namespace lightsout::detail
