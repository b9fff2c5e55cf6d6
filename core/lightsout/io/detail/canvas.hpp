#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace lightsout::detail {

/// An image with a byte a pixel, all 0 at first. Whatever falls outside it is left out.
class Canvas {
 public:
  /// Throws LimitError if it does not fit in memory.
  Canvas(std::size_t width, std::size_t height);

  const std::uint8_t* row(std::size_t y) const { return &pixels_[y * width_]; }

  void fill(std::size_t x, std::size_t y, std::size_t width, std::size_t height,
            std::uint8_t colour);
  /// Around its centre, with a corner at the top. `radius` reaches the middle of a side.
  void hexagon(std::size_t x, std::size_t y, std::size_t radius, std::uint8_t colour);

  enum class Pointing { up, down, right };
  /// A triangle around its centre.
  void arrow(std::size_t x, std::size_t y, std::size_t radius, Pointing pointing,
             std::uint8_t colour);

  /// The dots in a line of text, each of which is `dot` pixels square.
  static constexpr std::size_t kTextDots = 5;
  /// It has the digits, and the letters of the faces' names.
  void write(std::size_t x, std::size_t y, std::string_view text, std::size_t dot,
             std::uint8_t colour);

 private:
  std::size_t width_;
  std::size_t height_;
  std::vector<std::uint8_t> pixels_;
};

}  // namespace lightsout::detail
