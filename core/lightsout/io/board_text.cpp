#include <cstring>

#include <lightsout/io/board_text.hpp>

namespace lightsout {

void append_row(std::string& text, const Layout& layout, const Board& board, std::size_t row) {
  const std::size_t start = text.size();
  const std::size_t cols = board.cols();
  text.resize(start + cols + 7);
  for (std::size_t col = 0; col < cols; col += 8) {
    // Each byte picks out its own bit, and the addition carries that to the byte's top.
    constexpr Word kBytes = 0x0101010101010101;
    const Word bits = board.row(row)[col / kWordBits] >> (col % kWordBits) & 0xff;
    const Word digits =
        (((bits * kBytes & 0x8040201008040201) + 0x7f * kBytes) >> 7 & kBytes) | '0' * kBytes;
    std::memcpy(&text[start + col], &digits, 8);
  }
  text.resize(start + cols);
  for (std::size_t col = 0; layout.has_holes() && col < cols; ++col) {
    if (layout.is_hole(row, col)) text[start + col] = '_';
  }
}

std::string to_text(const Layout& layout, const Board& board, std::string_view separator) {
  std::string text;
  for (std::size_t row = 0; row < board.rows(); ++row) {
    if (row > 0) text += separator;
    append_row(text, layout, board, row);
  }
  return text;
}

}  // namespace lightsout
