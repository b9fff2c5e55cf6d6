#pragma once

#include <span>

#include <lightsout/io/format.hpp>
#include <lightsout/io/images.hpp>
#include <lightsout/puzzle/game.hpp>

namespace lightsout {

/// Writes numbered boards of one layout, as `lightsout generate` does and as ProblemReader reads
/// them. In Matrix Market, each board is a row. Throws InputError for a format that is not text,
/// CSV, JSON, an image or that.
void write_boards(const Layout& layout, std::span<const Board> boards, Format format,
                  const ByteSink& sink, const BoardStyle& style = {});

/// Throws InputError unless the style applies to this layout and format.
void require_style(const BoardStyle& style, const Layout& layout, Format format);

/// In coordinates, from 1, with a comment under the banner.
void write_matrix_market(const BitMatrix& matrix, std::string_view comment, const ByteSink& sink);

/// Makes game IDs for Simon Tatham's Flip, whose light squares are the cells that are at their
/// target.
class FlipIds {
 public:
  /// Throws InputError unless the game is free play on a flat board with no holes, and LimitError
  /// past 10,000 cells.
  explicit FlipIds(Game game);

  std::string of(const Board& start) const;

 private:
  Game game_;
  std::string puzzle_part_;
};

}  // namespace lightsout
