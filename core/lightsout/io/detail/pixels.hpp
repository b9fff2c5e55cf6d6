// Rows of one bit a pixel, which both image formats store with the leftmost pixel highest in its
// byte.
#pragma once

#include <bit>
#include <cstring>

#include <fmt/core.h>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/gf2/bit_matrix.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/io/input.hpp>

namespace lightsout::detail {

static_assert(std::endian::native == std::endian::little);

/// The bytes must have room for whole words.
inline void to_pixels(std::span<const Word> row, void* bytes) {
  for (std::size_t i = 0; i < row.size(); ++i) {
    const Word pixels = reverse_each_byte(row[i]);
    std::memcpy(static_cast<char*>(bytes) + i * sizeof pixels, &pixels, sizeof pixels);
  }
}

inline void from_pixels(const void* bytes, std::size_t cols, std::span<Word> row) {
  std::memcpy(row.data(), bytes, divide_up(cols, 8));
  for (Word& word : row) word = reverse_each_byte(word);
  row.back() &= low_bits((cols - 1) % kWordBits + 1);
}

/// Refuses a size that a header claims before anything is allocated for it.
inline BitMatrix allocate_image(const Input& input, std::uint64_t rows, std::uint64_t cols,
                                const Context& context) {
  if (rows == 0 || cols == 0) input.fail("the image has no pixels");
  require_memory(context, matrix_bytes(static_cast<double>(rows), static_cast<double>(cols)),
                 fmt::format("{}: an image {} wide and {} high", input.name(), cols, rows));
  return {rows, cols};
}

}  // namespace lightsout::detail
