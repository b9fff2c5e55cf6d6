#pragma once

#include <memory>

#include <m4ri/m4ri.h>

#include <lightsout/gf2/bit_matrix.hpp>

namespace lightsout::bench {

using M4riMatrix = std::unique_ptr<mzd_t, decltype(&mzd_free)>;

inline M4riMatrix to_m4ri(const BitMatrix& matrix) {
  M4riMatrix copy(mzd_init(static_cast<rci_t>(matrix.rows()), static_cast<rci_t>(matrix.cols())),
                  mzd_free);
  for (rci_t r = 0; r < copy->nrows; ++r) {
    std::copy_n(matrix.row(r).data(), matrix.row_words(), mzd_row(copy.get(), r));
  }
  return copy;
}

}  // namespace lightsout::bench
