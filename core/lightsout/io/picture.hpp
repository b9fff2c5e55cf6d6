#pragma once

#include <optional>
#include <string>

#include <lightsout/gf2/bit_matrix.hpp>
#include <lightsout/io/input.hpp>

namespace lightsout {

/// A board, a mask or a stencil, as a file draws it.
struct Picture {
  BitMatrix cells;
  /// Zero at each hole, if any were drawn.
  std::optional<BitMatrix> mask = {};
  /// Where it starts in its file.
  std::size_t line = 0;
};

/// Reads a file that holds one picture, in any form that docs/formats.md lists. Blocks of equal
/// width, such as the layers of a solid, are put one under another; `read_problem` refuses
/// them instead. Throws InputError.
Picture read_picture(Input input, std::string_view lit_symbols = {});

}  // namespace lightsout
