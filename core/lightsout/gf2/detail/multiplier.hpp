#pragma once

#include <vector>

#include <lightsout/gf2/bit_matrix.hpp>

#include "kernels/kernels.hpp"

namespace lightsout::detail {

/// Runs products of any size as tiles that the kernel takes, on several threads where that pays,
/// and keeps the threads' scratch space between products.
class Multiplier {
 public:
  /// No product will have more than `max_rows` rows.
  Multiplier(std::size_t max_rows, int threads);

  /// C += A B. A may lie inside C only if C is at most one line wide.
  void add_product(const kernels::Product& product);

 private:
  Word* scratch(int thread);

  std::size_t scratch_words_;
  std::vector<BitMatrix> scratch_;
};

}  // namespace lightsout::detail
