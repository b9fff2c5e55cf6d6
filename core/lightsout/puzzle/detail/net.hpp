// Where the cells of a figure stand on paper.
#pragma once

#include <optional>

#include <lightsout/gf2/bit_matrix.hpp>
#include <lightsout/puzzle/puzzle.hpp>

namespace lightsout::detail {

/// Zero outside the triangle or the hexagon. Throws InputError for another figure or a side of 0.
BitMatrix polygon_mask(Figure figure, std::uint64_t side);

/// The side of the polygon whose board has this many rows.
constexpr std::uint64_t polygon_side(Figure figure, std::uint64_t rows) {
  return figure == Figure::hexagon ? (rows + 1) / 2 : rows;
}

struct Net {
  /// Cells side by side.
  struct Strip {
    /// Of the first, in half cells.
    std::size_t left;
    /// Counted along the rows of the Board, holes included.
    std::vector<std::size_t> places;
  };

  /// A polygon is one face with no name. A name stands on the line above its face.
  struct Face {
    std::string_view name;
    std::size_t top;
    std::vector<Strip> strips;
  };

  /// Calls `visit(left, line, place)` for each cell.
  template <class Visit>
  void for_each_cell(Visit visit) const {
    for (const Face& face : faces) {
      for (std::size_t line = face.top; const auto& [left, places] : face.strips) {
        for (std::size_t i = 0; i < places.size(); ++i) visit(left + 2 * i, line, places[i]);
        ++line;
      }
    }
  }

  /// The Board's size, and its holes.
  std::size_t rows, cols;
  std::optional<BitMatrix> mask;
  /// In half cells, and in lines.
  std::size_t width, height;
  /// In the order of reading.
  std::vector<Face> faces;
};

/// For boards with this many rows. Throws InputError for a rectangle.
Net net_of(Figure figure, std::uint64_t rows);

}  // namespace lightsout::detail
