// Transposes eight 64 by 64 tiles side by side: six rounds exchange ever smaller off-diagonal
// blocks, and each word of a line belongs to a tile of its own.
#include "kernels/generic/vector.hpp"

namespace lightsout::kernels::LIGHTSOUT_SET {
namespace {

template <size_t Half>
void exchange_blocks(Line* tile) {
  // The low half of every group of 2 * Half bits.
  constexpr Word kLow = ~Word{0} / ((Word{1} << Half) + 1);
  for (size_t block = 0; block < 64; block += 2 * Half) {
    for (size_t row = block; row < block + Half; ++row) {
      for (size_t p = 0; p < kLineVectors; ++p) {
        const Vector moved = ((tile[row].part[p] >> Half) ^ tile[row + Half].part[p]) & kLow;
        tile[row].part[p] ^= moved << Half;
        tile[row + Half].part[p] ^= moved;
      }
    }
  }
  if constexpr (Half > 1) exchange_blocks<Half / 2>(tile);
}

}  // namespace

void transpose_strip(Word* target, size_t target_stride, const Word* source, size_t source_stride,
                     size_t rows, size_t cols) {
  const size_t words = (cols + 63) / 64;
  Line tile[64];
  for (size_t row = 0; row < 64; ++row) {
    tile[row] = row < rows ? load_line(source + row * source_stride, words) : Line{};
  }
  exchange_blocks<32>(tile);
  for (size_t word = 0; word < words; ++word) {
    const size_t count = min(64, cols - 64 * word);
    for (size_t bit = 0; bit < count; ++bit, target += target_stride) {
      *target = tile[bit].part[word / kVectorWords][word % kVectorWords];
    }
  }
}

}  // namespace lightsout::kernels::LIGHTSOUT_SET
