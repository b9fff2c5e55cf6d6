// How a matrix lies in memory, for the code that allocates one and the code that foresees its size.
#pragma once

#include <cmath>

#include <lightsout/gf2/detail/bits.hpp>

#include "kernels/kernels.hpp"

namespace lightsout::detail {

inline constexpr std::size_t kHugePageBytes = 2 << 20;

/// Long rows take an odd number of whole lines, so that a column spreads over all cache sets.
constexpr std::size_t stride_for(std::size_t row_words) {
  if (row_words < 8 * kernels::kLineWords) return row_words;
  return (divide_up(row_words, kernels::kLineWords) | 1) * kernels::kLineWords;
}

inline double matrix_bytes(double rows, double cols) {
  const double words = std::ceil(cols / kWordBits);
  const bool countable = words < 1e18;
  return rows * sizeof(Word) *
         (countable ? static_cast<double>(stride_for(static_cast<std::size_t>(words))) : words);
}

}  // namespace lightsout::detail
