#include <lightsout/base/detail/resources.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/gf2/detail/multiplier.hpp>

#include "kernels/dispatch.hpp"

namespace lightsout::detail {

using kernels::kLineWords;
using kernels::kProductMaxDepth;
using kernels::kProductMaxRows;

namespace {

struct Tile {
  std::size_t row, rows, line, lines;
};

// Cutting the rows repeats the work on B, and cutting the columns that on A. So both are cut only
// as needed: a tile is one thread's share of what is left, which lets the threads end together.
std::vector<Tile> tiles_of(std::size_t rows, std::size_t lines, std::size_t threads) {
  const std::size_t least_lines = rows < 1024 ? 1 : 4;
  std::size_t row_parts = divide_up(rows, kProductMaxRows);
  if (lines < least_lines * threads) row_parts = divide_up(row_parts, threads) * threads;
  const std::size_t tile_rows = divide_up(rows, row_parts);
  std::vector<Tile> tiles;
  std::size_t left = divide_up(rows, tile_rows) * lines;
  for (std::size_t row = 0; row < rows; row += tile_rows) {
    for (std::size_t line = 0, count = 0; line < lines; line += count, left -= count) {
      count = std::max(least_lines, divide_up(left, threads));
      if (line + count + least_lines / 2 >= lines) count = lines - line;
      tiles.push_back({row, std::min(tile_rows, rows - row), line, count});
    }
  }
  return tiles;
}

}  // namespace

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

void Multiplier::add_product_on(int thread, const kernels::Product& product) {
  if (product.rows == 0 || product.words == 0) return;
  const std::size_t tile_rows = divide_up(product.rows, divide_up(product.rows, kProductMaxRows));
  kernels::Product tile = product;
  for (std::size_t row = 0; row < product.rows; row += tile_rows) {
    tile.c = product.c + row * product.c_stride;
    tile.rows = std::min(tile_rows, product.rows - row);
    for (std::size_t depth = 0; depth < product.depth; depth += kProductMaxDepth) {
      tile.a = product.a + row * product.a_stride + depth / kWordBits;
      tile.b = product.b + depth * product.b_stride;
      tile.depth = std::min(kProductMaxDepth, product.depth - depth);
      kernels::active().multiply_add(tile, scratch(thread));
    }
  }
}

void Multiplier::add_product(const kernels::Product& product,
                             const std::function<void(int thread)>& beside) {
  const std::size_t lines = divide_up(product.words, kLineWords);
  // A thread is worth waking for some microseconds of work.
  constexpr std::size_t kLineWordStepsPerThread = 4096;
  const std::size_t work = product.rows * lines * words_for(product.depth);
  const std::size_t threads =
      std::clamp<std::size_t>(work / kLineWordStepsPerThread, 1, scratch_.size());
  if (threads == 1) {
    if (beside) beside(0);
    return add_product_on(0, product);
  }

  const std::vector<Tile> tiles = tiles_of(product.rows, lines, threads);
  const auto run_task = [&](std::size_t index, int thread) {
    if (beside && index-- == 0) return beside(thread);
    const Tile& tile = tiles[index];
    const std::size_t word = tile.line * kLineWords;
    kernels::Product part = product;
    part.c += tile.row * product.c_stride + word;
    part.a += tile.row * product.a_stride;
    part.b += word;
    part.rows = tile.rows;
    part.words = std::min(tile.lines * kLineWords, product.words - word);
    add_product_on(thread, part);
  };
  parallel_for(tiles.size() + (beside ? 1 : 0), static_cast<int>(threads), std::cref(run_task));
}

}  // namespace lightsout::detail
