#include <lightsout/puzzle/detail/lattice.hpp>

namespace lightsout::detail {

std::optional<Lattice> lattice_of(const Grid& grid) {
  const std::optional<Rings> rings = rings_of(grid.topology);
  if (!rings || !grid.rule.has_offsets()) return std::nullopt;
  Lattice lattice{
      {static_cast<std::int64_t>(grid.shape.layers), static_cast<std::int64_t>(grid.shape.rows),
       static_cast<std::int64_t>(grid.shape.cols)},
      {rings->layers, rings->rows, rings->cols},
      {}};
  for (const Offset& offset : grid.rule.offsets()) {
    Point step = {offset.layer, offset.row, offset.col};
    bool reaches = true;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const std::int64_t size = lattice.size[axis];
      if (lattice.ring[axis]) {
        const std::int64_t forward = (step[axis] % size + size) % size;
        step[axis] = forward > size / 2 ? forward - size : forward;
      }
      reaches = reaches && std::abs(step[axis]) < size;
    }
    if (reaches) lattice.steps.push_back(step);
  }
  cancel_pairs(lattice.steps);
  return lattice;
}

}  // namespace lightsout::detail
