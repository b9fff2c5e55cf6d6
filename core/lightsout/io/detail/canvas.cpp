#include <algorithm>
#include <array>
#include <cmath>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/io/detail/canvas.hpp>

namespace lightsout::detail {
namespace {

// Each is a character, and then its five rows of dots.
constexpr auto kGlyphs = std::to_array<std::string_view>(
    {"0 ### #.# #.# #.# ###",           "1 .#. ##. .#. .#. ###",
     "2 ### ..# ### #.. ###",           "3 ### ..# .## ..# ###",
     "4 #.# #.# ### ..# ..#",           "5 ### #.. ### ..# ###",
     "6 ### #.. ### #.# ###",           "7 ### ..# ..# .#. .#.",
     "8 ### #.# ### #.# ###",           "9 ### #.# ### ..# ###",
     "a .#. #.# ### #.# #.#",           "b ##. #.# ##. #.# ##.",
     "c .## #.. #.. #.. .##",           "e ### #.. ##. #.. ###",
     "f ### #.. ##. #.. #..",           "g .### #... #.## #..# .###",
     "h #.# #.# ### #.# #.#",           "i ### .#. .#. .#. ###",
     "k #..# #.#. ##.. #.#. #..#",      "l #.. #.. #.. #.. ###",
     "m #...# ##.## #.#.# #...# #...#", "n #..# ##.# #.## #..# #..#",
     "o .##. #..# #..# #..# .##.",      "p ##. #.# ##. #.. #..",
     "r ##. #.# ##. #.# #.#",           "t ### .#. .#. .#. .#.",
     "u #..# #..# #..# #..# .##.",      "w #...# #...# #.#.# ##.## #...#"});

}  // namespace

Canvas::Canvas(std::size_t width, std::size_t height) : width_(width), height_(height) {
  require_memory({}, static_cast<double>(width) * static_cast<double>(height), "the drawing");
  pixels_.resize(width * height);
}

void Canvas::fill(std::size_t x, std::size_t y, std::size_t width, std::size_t height,
                  std::uint8_t colour) {
  for (std::size_t row = y; x < width_ && row < std::min(y + height, height_); ++row)
    std::fill_n(&pixels_[row * width_ + x], std::min(width, width_ - x), colour);
}

void Canvas::hexagon(std::size_t x, std::size_t y, std::size_t radius, std::uint8_t colour) {
  for (std::size_t down = 0;; ++down) {
    const auto slope = static_cast<std::size_t>(std::lround(std::sqrt(3 * down * down)));
    if (slope > 2 * radius) return;
    const std::size_t half = std::min(radius, 2 * radius - slope);
    fill(x - half, y - down, 2 * half + 1, 1, colour);
    fill(x - half, y + down, 2 * half + 1, 1, colour);
  }
}

void Canvas::arrow(std::size_t x, std::size_t y, std::size_t radius, Pointing pointing,
                   std::uint8_t colour) {
  for (std::size_t from_tip = 0; from_tip <= 2 * radius; ++from_tip) {
    const std::size_t half = from_tip / 2;
    if (pointing == Pointing::right) {
      fill(x + radius - from_tip, y - half, 1, 2 * half + 1, colour);
    } else {
      fill(x - half, pointing == Pointing::up ? y - radius + from_tip : y + radius - from_tip,
           2 * half + 1, 1, colour);
    }
  }
}

void Canvas::write(std::size_t x, std::size_t y, std::string_view text, std::size_t dot,
                   std::uint8_t colour) {
  for (const char character : text) {
    const auto glyph = std::ranges::find(kGlyphs, character, [](auto rows) { return rows[0]; });
    if (glyph == kGlyphs.end()) continue;
    const std::size_t pitch = (glyph->size() - 1) / kTextDots;
    for (std::size_t at = 0; at + 2 < glyph->size(); ++at) {
      if ((*glyph)[at + 2] == '#')
        fill(x + at % pitch * dot, y + at / pitch * dot, dot, dot, colour);
    }
    x += pitch * dot;
  }
}

}  // namespace lightsout::detail
