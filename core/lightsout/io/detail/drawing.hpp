// Sheets that show more than a rectangle of cells: nets, polygons, twisted edges and numbers.
#pragma once

#include <lightsout/io/detail/png.hpp>
#include <lightsout/io/picture.hpp>
#include <lightsout/puzzle/detail/net.hpp>

namespace lightsout::detail {

/// One net in pixels. To its Sheet it is a board with a pixel for each cell.
class NetTile {
 public:
  /// `half` is the pixels to half a cell.
  NetTile(Figure figure, std::size_t rows, std::size_t half);
  /// From what follows the Sheet's part of a note; nothing if that does not fit the sheet.
  static std::optional<NetTile> from_note(const std::string& note, const Sheet& sheet);
  std::string note() const;

  const Net& net() const { return net_; }
  std::size_t half() const { return half_; }
  std::size_t width() const { return net_.width * half_; }
  std::size_t height() const { return y_of(net_.height - 1) + half_ + half_ / 4; }
  /// The centre of a cell.
  std::size_t x_of(std::size_t left) const { return (left + 1) * half_; }
  std::size_t y_of(std::size_t line) const { return line * pitch_ + half_ + half_ / 4; }

 private:
  Figure figure_;
  Net net_;
  std::size_t half_;
  std::size_t pitch_;
};

/// Whether the style or the layout asks for more than cells, and the sheet has room to show it.
bool needs_drawing(const Layout& layout, std::size_t boards, const BoardStyle& style);

using CellColour = std::function<png_byte(std::size_t board, std::size_t row, std::size_t col)>;

/// Colour 0 of the palette is the paper.
void draw_sheet(const Layout& layout, std::size_t boards, const CellColour& colour,
                std::vector<png_color> palette, const BoardStyle& style, const ByteSink& sink);

}  // namespace lightsout::detail
