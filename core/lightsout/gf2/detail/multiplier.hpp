#pragma once

#include <functional>
#include <vector>

#include <lightsout/gf2/bit_matrix.hpp>

#include "kernels/kernels.hpp"

namespace lightsout::detail {

/// Runs products of any size as tiles that the kernel takes, on several threads where that pays,
/// and keeps the threads' scratch space between products.
class Multiplier {
 public:
  /// Every product's C will be part of `target`, or else have at most 64 rows.
  Multiplier(const BitMatrix& target, int threads);

  /// C += A B. A may lie inside C only if C is at most one line wide.
  /// `beside`, unless empty, runs on one of the threads while the others start on the product.
  void add_product(const kernels::Product& product,
                   const std::function<void(int thread)>& beside = {});
  /// On the calling thread alone, which has this number.
  void add_product_on(int thread, const kernels::Product& product);

  std::size_t threads() const { return scratch_.size(); }

 private:
  Word* scratch(int thread);

  std::size_t scratch_words_;
  std::size_t alignment_ = sizeof(Word);
  std::vector<BitMatrix> scratch_;
};

}  // namespace lightsout::detail
