#pragma once

#include <optional>

#include <lightsout/puzzle/game.hpp>

namespace lightsout {

/// A board, a mask or a stencil, as a file draws it.
struct Picture {
  Board cells;
  /// Zero at each hole, if any were drawn.
  std::optional<BitMatrix> mask = {};
  /// Where it starts in its file.
  std::size_t line = 0;
};

}  // namespace lightsout
