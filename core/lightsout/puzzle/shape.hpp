#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace lightsout {

/// The longest side of a shape.
inline constexpr std::uint64_t kMaxSide = std::uint64_t{1} << 62;

/// A flat board has one layer.
struct Shape {
  std::uint64_t rows = 1;
  std::uint64_t cols = 1;
  std::uint64_t layers = 1;

  friend bool operator==(const Shape&, const Shape&) = default;
};

/// As in "5x7" or "4x4x4".
std::string to_string(const Shape& shape);

/// Each is defined in geometry.cpp.
enum class Topology {
  grid,
  cylinder,  ///< the left edge joins the right edge
  torus,     ///< every edge joins its opposite, in a solid too
  moebius,   ///< the left edge joins the right edge upside down
  klein,     ///< the same, and the top edge joins the bottom edge straight
};

/// Throws an InputError that lists the known names.
Topology topology_named(std::string_view name);
std::string_view name_of(Topology topology);
/// With the default first.
std::vector<std::string_view> topology_names();

/// What a puzzle looks like. Its boards are rectangles of bits all the same.
enum class Figure {
  rectangle,
  triangle,  ///< of cells with six neighbours; see `Puzzle::polygon`
  hexagon,
  cube,  ///< the toys of these names
  orbix,
};

/// Throws an InputError that lists the known names.
Figure figure_named(std::string_view name);
std::string_view name_of(Figure figure);

constexpr bool is_polygon(Figure figure) {
  return figure == Figure::triangle || figure == Figure::hexagon;
}

}  // namespace lightsout
