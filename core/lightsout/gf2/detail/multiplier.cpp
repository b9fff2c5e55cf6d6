#include <lightsout/base/detail/resources.hpp>
#include <lightsout/gf2/detail/multiplier.hpp>
#include <lightsout/gf2/detail/storage.hpp>

#include "kernels/dispatch.hpp"

namespace lightsout::detail {

using kernels::kLineWords;
using kernels::kProductMaxDepth;
using kernels::kProductMaxRows;

Multiplier::Multiplier(const BitMatrix& target, int threads)
    : scratch_words_(kernels::kProductScratchWords +
                     std::clamp(target.rows(), kWordBits, kProductMaxRows) *
                         kernels::kProductScratchWordsPerRow),
      scratch_(threads) {
  // On one huge page, the scratch space spreads evenly over the second-level cache.
  if (target.rows() * target.stride() * sizeof(Word) >= 8 * kHugePageBytes * scratch_.size()) {
    alignment_ = kHugePageBytes;
    scratch_words_ = 2 * kHugePageBytes / sizeof(Word);
  }
}

Word* Multiplier::scratch(int thread) {
  BitMatrix& space = scratch_[thread];
  if (space.rows() == 0) space = BitMatrix(1, scratch_words_ * kWordBits);
  return space.data() + -reinterpret_cast<std::uintptr_t>(space.data()) % alignment_ / sizeof(Word);
}

void Multiplier::add_product(const kernels::Product& product) {
  if (product.rows == 0 || product.depth == 0 || product.words == 0) return;
  const std::size_t lines = divide_up(product.words, kLineWords);

  // A thread is worth waking for some microseconds of work.
  constexpr std::size_t kLineWordStepsPerThread = 4096;
  const std::size_t work = product.rows * lines * words_for(product.depth);
  const std::size_t threads =
      std::clamp<std::size_t>(work / kLineWordStepsPerThread, 1, scratch_.size());

  // Cutting the rows repeats the work on B, and cutting the columns that on A. So both are cut
  // no more than it takes to give each thread an equal share.
  std::size_t row_parts = divide_up(product.rows, kProductMaxRows);
  std::size_t column_parts = 1;
  if (product.rows >= threads * 1024 || lines < threads) {
    row_parts = divide_up(row_parts, threads) * threads;
  } else {
    column_parts = threads;
  }
  // A few tiles for each thread let one make up for another that is held up.
  if (threads > 1 && row_parts * column_parts < 4 * threads)
    column_parts = std::max(column_parts, lines / 6);

  const auto run_tile = [&](std::size_t index, int thread) {
    const std::size_t row_part = index / column_parts;
    const std::size_t column_part = index % column_parts;
    const std::size_t tile_rows = divide_up(product.rows, row_parts);
    const std::size_t row = row_part * tile_rows;
    if (row >= product.rows) return;
    const std::size_t word = column_part * lines / column_parts * kLineWords;
    const std::size_t end_word = (column_part + 1) * lines / column_parts * kLineWords;
    kernels::Product tile = product;
    tile.c += row * product.c_stride + word;
    tile.rows = std::min(tile_rows, product.rows - row);
    tile.words = std::min(end_word, product.words) - word;
    for (std::size_t depth = 0; depth < product.depth; depth += kProductMaxDepth) {
      tile.a = product.a + row * product.a_stride + depth / kWordBits;
      tile.b = product.b + depth * product.b_stride + word;
      tile.depth = std::min(kProductMaxDepth, product.depth - depth);
      kernels::active().multiply_add(tile, scratch(thread));
    }
  };
  parallel_for(row_parts * column_parts, static_cast<int>(threads), std::cref(run_tile));
}

}  // namespace lightsout::detail
