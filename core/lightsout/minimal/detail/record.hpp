#pragma once

#include <atomic>
#include <mutex>
#include <vector>

#include <lightsout/base/detail/pieces.hpp>
#include <lightsout/gf2/bit_matrix.hpp>
#include <lightsout/minimal/detail/scores.hpp>

namespace lightsout::detail {

/// The lightest vectors seen so far. Among equals it keeps the first in the order of their strings,
/// so the outcome does not depend on the order of the offers. Any thread may offer.
class Record {
 public:
  /// With a basis of the coset's directions, in reduced echelon form, findings are shorter. With
  /// `skipped`, in the same form, it passes over the sums of those rows, and so over zero.
  Record(BitVector first, std::size_t keep, const BitMatrix* basis = nullptr,
         const BitMatrix* skipped = nullptr);

  std::size_t keep() const { return keep_; }
  /// Whether it passes over the zero vector, as the search for a code's distance does.
  bool skips_zero() const { return skipped_ != nullptr; }
  const BitMatrix* skipped() const { return skipped_; }

  /// Zeros less ones, of the lightest. An offer must reach it to count.
  const std::atomic<Score>& score() const { return score_; }
  Score score_of(std::uint64_t weight) const { return size_ - 2 * static_cast<Score>(weight); }
  std::uint64_t weight_of(Score score) const { return std::max<Score>(0, (size_ - score + 1) / 2); }

  std::uint64_t weight() const { return weight_of(score_.load(std::memory_order_relaxed)); }

  void offer(const BitVector& vector) { keep_if_best(vector, true); }
  /// Offers those of the points that may count, where a point picks rows of `basis` to add to
  /// `member`.
  void offer(std::span<const Scored> points, const BitMatrix& basis, const BitVector& member);

  /// Runs a search whose pieces make offers. A piece that reaches the record has the record as its
  /// findings. That is enough to resume from: a piece passes over only what some member beats.
  void search(std::string name, Word pieces, double seconds, bool last,
              const std::function<void(Word piece, const Context&)>& offer_piece,
              const Context& context);

  /// The same for a last step, whose pieces go faster together, as in a PieceWork. `offer_pieces`
  /// returns those that reached the record.
  void search_together(
      std::string name, Word pieces, const std::function<Word(Word first)>& together,
      double seconds,
      const std::function<std::vector<Word>(Word first, Word end, const Context&)>& offer_pieces,
      const Context& context);

  /// In order.
  std::vector<BitVector> take() &&;

 private:
  void keep_if_best(const BitVector& vector, bool is_news);
  void prune();
  Findings findings();
  void absorb(std::span<const std::uint64_t> findings);

  Score size_;
  std::size_t keep_;
  const BitMatrix* basis_;
  const BitMatrix* skipped_;
  std::atomic<std::uint64_t> offers_that_counted_ = 0;
  std::atomic<Score> score_;
  std::mutex offering_;
  std::vector<BitVector> vectors_;
};

/// `vector` less its part along the basis, which is in reduced echelon form: the same for a whole
/// coset.
BitVector reduce(BitVector vector, const BitMatrix& basis);

/// `member` plus the rows of `basis` that the bits of `point` pick.
BitVector vector_at(__uint128_t point, const BitMatrix& basis, BitVector member);

/// A rough time for `search_by_gray_code` on one thread.
double gray_code_seconds(const BitMatrix& basis);

/// Offers the record the best of the whole coset. The basis has at most 62 rows. `name` is the
/// PieceJob's, and must fix the basis and the member.
void search_by_gray_code(const BitMatrix& basis, const BitVector& member, Record& record,
                         const std::string& name, const Context& context);
void search_by_transform(const BitMatrix& basis, const BitVector& member, Record& record,
                         const std::string& name, const Context& context);

}  // namespace lightsout::detail
