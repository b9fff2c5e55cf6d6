// Reducing [A | I] records in the right half which equations were added up to make each row.
#include <lightsout/base/detail/resources.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/gf2/detail/factorization.hpp>
#include <lightsout/gf2/linear.hpp>

namespace lightsout::detail {

Factorization::Factorization(const BitMatrix& a, const Context& context) {
  const auto rows = static_cast<double>(a.rows());
  const auto cols = static_cast<double>(a.cols());
  require_memory(context, matrix_bytes(rows, 3 * cols + 2 * rows), "factoring the system");
  const std::size_t right = a.row_words();
  BitMatrix both(a.rows(), right * kWordBits + a.rows());
  Poller poller(context);
  for (std::size_t r = 0; r < a.rows(); ++r) {
    poller.count(right);
    std::copy_n(a.row(r).data(), right, both.row(r).data());
    both.flip(r, right * kWordBits + r);
  }
  const std::vector<std::size_t> pivots = echelonize(both, Echelon::reduced, context);
  const std::size_t rank =
      std::lower_bound(pivots.begin(), pivots.end(), a.cols()) - pivots.begin();

  BitMatrix by_unknown(a.cols(), a.rows());
  checks_ = BitMatrix(a.rows() - rank, a.rows());
  for (std::size_t r = 0; r < a.rows(); ++r) {
    if (r % 256 == 255) report_progress(context, 1);
    const std::span<Word> target = r < rank ? by_unknown.row(pivots[r]) : checks_.row(r - rank);
    std::copy_n(both.row(r).data() + right, target.size(), target.data());
  }
  both = BitMatrix();
  response_ = transpose(by_unknown);
}

std::optional<std::size_t> Factorization::failed_check(const BitVector& b) const {
  for (std::size_t check = 0; check < checks_.rows(); ++check) {
    if (shared_parity(checks_.row(check), b.words())) return check;
  }
  return std::nullopt;
}

BitVector Factorization::solution(const BitVector& b) const { return multiply(b, response_); }

}  // namespace lightsout::detail
