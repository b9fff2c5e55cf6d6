#pragma once

#include <optional>

#include <lightsout/gf2/bit_matrix.hpp>
#include <lightsout/puzzle/rule.hpp>
#include <lightsout/puzzle/shape.hpp>

namespace lightsout {

/// Describes a puzzle whose every cell is a light and a button. Cells are numbered along each row,
/// row by row, then layer by layer, and holes are passed over. Toggles add mod 2, so on a ring of
/// two cells the one neighbour is hit twice, and stays as it was.
struct Grid {
  Shape shape;
  Rule rule = {};
  Topology topology = Topology::grid;
  /// Zero at each hole. A solid's layers stand one under another.
  std::optional<BitMatrix> mask = {};
};

}  // namespace lightsout
