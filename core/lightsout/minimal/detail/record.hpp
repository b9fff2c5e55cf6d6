#pragma once

#include <atomic>
#include <mutex>
#include <vector>

#include <lightsout/gf2/bit_vector.hpp>
#include <lightsout/minimal/detail/scores.hpp>

namespace lightsout::detail {

/// The lightest vectors seen so far. Among equals it keeps the first in the order of their strings,
/// so the outcome does not depend on the order of the offers. Any thread may offer.
class Record {
 public:
  Record(BitVector first, std::size_t keep);

  /// Zeros less ones, of the lightest. An offer must reach it to count.
  const std::atomic<Score>& score() const { return score_; }
  Score score_of(std::uint64_t weight) const { return size_ - 2 * static_cast<Score>(weight); }
  std::uint64_t weight_of(Score score) const { return std::max<Score>(0, (size_ - score + 1) / 2); }

  void offer(const BitVector& vector);
  /// Offers those of the points that may count, where a point picks rows of `basis` to add to
  /// `member`.
  void offer(std::span<const Scored> points, const BitMatrix& basis, const BitVector& member);

  /// In order.
  std::vector<BitVector> take() &&;

 private:
  void prune();

  Score size_;
  std::size_t keep_;
  std::atomic<Score> score_;
  std::mutex offering_;
  std::vector<BitVector> vectors_;
};

/// `member` plus the rows of `basis` that the bits of `point` pick.
BitVector vector_at(__uint128_t point, const BitMatrix& basis, BitVector member);

/// Offers the record the best of the whole coset. The basis has at most 62 rows.
void search_by_gray_code(const BitMatrix& basis, BitVector member, Record& record,
                         const Context& context);
void search_by_transform(const BitMatrix& basis, const BitVector& member, Record& record,
                         const Context& context);

}  // namespace lightsout::detail
