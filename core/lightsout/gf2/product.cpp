#include <fmt/core.h>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/detail/seam.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/gf2/detail/multiplier.hpp>
#include <lightsout/gf2/detail/storage.hpp>
#include <lightsout/gf2/product.hpp>

#include "kernels/dispatch.hpp"

namespace lightsout {
namespace {

void require_fit(std::size_t left_cols, std::size_t right_rows) {
  if (left_cols != right_rows) {
    throw InputError(fmt::format("cannot multiply {} columns by {} rows", left_cols, right_rows));
  }
}

}  // namespace

BitMatrix multiply(const BitMatrix& a, const BitMatrix& b, const Context& context) {
  require_fit(a.cols(), b.rows());
  detail::require_memory(
      context, detail::matrix_bytes(static_cast<double>(a.rows()), static_cast<double>(b.cols())),
      "the product");
  BitMatrix c(a.rows(), b.cols());
  detail::Multiplier multiplier(c, detail::thread_count(context));
  constexpr std::size_t kDepthPerReport = 8 * kernels::kProductMaxDepth;
  for (std::size_t depth = 0; depth < b.rows(); depth += kDepthPerReport) {
    detail::report_progress(context, static_cast<double>(depth) / static_cast<double>(b.rows()));
    multiplier.add_product({c.data(), c.stride(), a.data() + depth / kWordBits, a.stride(),
                            b.row(depth).data(), b.stride(), a.rows(),
                            std::min(kDepthPerReport, b.rows() - depth), b.row_words()});
  }
  return c;
}

BitVector multiply(const BitMatrix& a, const BitVector& x) {
  require_fit(a.cols(), x.size());
  BitVector result(a.rows());
  for (std::size_t r = 0; r < a.rows(); ++r) {
    result.set(r, detail::shared_parity(a.row(r), x.words()));
  }
  return result;
}

BitVector multiply(const BitVector& x, const BitMatrix& a) {
  require_fit(x.size(), a.rows());
  BitVector result(a.cols());
  const auto add = kernels::active().add;
  detail::for_each_one(x.words(), [&](std::size_t r) {
    add(result.words().data(), a.row(r).data(), a.row_words());
  });
  return detail::spoilable<"product">(std::move(result));
}

BitMatrix transpose(const BitMatrix& matrix) {
  using kernels::kLineBits;
  BitMatrix result(matrix.cols(), matrix.rows());
  const auto transpose_strip = kernels::active().transpose_strip;
  // Strips go down the source, so that the 512 target lines fill while they are in cache.
  for (std::size_t col = 0; col < matrix.cols(); col += kLineBits) {
    for (std::size_t row = 0; row < matrix.rows(); row += kWordBits) {
      transpose_strip(&result.row(col)[row / kWordBits], result.stride(),
                      &matrix.row(row)[col / kWordBits], matrix.stride(),
                      std::min(kWordBits, matrix.rows() - row),
                      std::min(kLineBits, matrix.cols() - col));
    }
  }
  return result;
}

}  // namespace lightsout
