// Boards as images, in which dark is on. ProblemReader reads them back.
#pragma once

#include <functional>
#include <span>
#include <string_view>

#include <lightsout/puzzle/layout.hpp>

namespace lightsout {

/// Takes an image's bytes, some at a time.
using ByteSink = std::function<void(std::string_view)>;

/// How boards are shown to a person.
struct BoardStyle {
  /// Whether a toy is unfolded, with a name over each face. A polygon always has its shape.
  bool net = false;
  /// Whether each board of a sheet has its number over it.
  bool numbered = false;
};

/// A pixel for each cell. Several may follow each other in one file.
void write_pbm(const Board& board, const ByteSink& sink);

/// One sheet of boards, all of this layout: drawn cells where they are few, and otherwise a pixel
/// for each. Throws InputError if there is no cell to draw, and LimitError past PNG's size.
void write_png(const Layout& layout, std::span<const Board> boards, const BoardStyle& style,
               const ByteSink& sink);

}  // namespace lightsout
