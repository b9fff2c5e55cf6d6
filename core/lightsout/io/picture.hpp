#pragma once

#include <optional>

#include <lightsout/gf2/bit_matrix.hpp>

namespace lightsout {

/// A board, a mask or a stencil, as a file draws it.
struct Picture {
  BitMatrix cells;
  /// Zero at each hole, if any were drawn.
  std::optional<BitMatrix> mask = {};
  /// Where it starts in its file.
  std::size_t line = 0;
};

}  // namespace lightsout
