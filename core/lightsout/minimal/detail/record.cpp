#include <algorithm>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/minimal/detail/record.hpp>

#include "kernels/dispatch.hpp"

namespace lightsout::detail {
namespace {

bool comes_first(const BitVector& a, const BitVector& b) {
  const auto [in_a, in_b] = std::mismatch(a.words().begin(), a.words().end(), b.words().begin());
  return in_a != a.words().end() && (*in_b >> std::countr_zero(*in_a ^ *in_b) & 1) != 0;
}

void add_row(BitVector& vector, const BitMatrix& basis, std::size_t row) {
  kernels::active().add(vector.words().data(), basis.row(row).data(), basis.row_words());
}

}  // namespace

Record::Record(BitVector first, std::size_t keep)
    : size_(static_cast<Score>(first.size())), keep_(keep), score_(score_of(first.count())) {
  vectors_.push_back(std::move(first));
}

void Record::offer(const BitVector& vector) {
  const Score score = score_of(vector.count());
  const std::lock_guard lock(offering_);
  if (score < score_) return;
  if (score > score_ || (keep_ == 1 && comes_first(vector, vectors_[0]))) {
    score_.store(score, std::memory_order_relaxed);
    vectors_.resize(1);
    vectors_[0] = vector;
  } else if (keep_ > 1) {
    vectors_.push_back(vector);
    if (vectors_.size() / 2 >= keep_) prune();
  }
}

void Record::offer(std::span<const Scored> points, const BitMatrix& basis,
                   const BitVector& member) {
  const Score best = std::ranges::max(points, {}, &Scored::score).score;
  for (const auto& [point, score] : points) {
    if (score == best && score >= score_) offer(vector_at(point, basis, member));
  }
}

void Record::prune() {
  std::sort(vectors_.begin(), vectors_.end(), comes_first);
  vectors_.erase(std::unique(vectors_.begin(), vectors_.end()), vectors_.end());
  if (vectors_.size() > keep_) vectors_.resize(keep_);
}

std::vector<BitVector> Record::take() && {
  prune();
  return std::move(vectors_);
}

BitVector vector_at(__uint128_t point, const BitMatrix& basis, BitVector member) {
  for (std::size_t row = 0; point != 0; ++row, point >>= 1) {
    if ((point & 1) != 0) add_row(member, basis, row);
  }
  return member;
}

void search_by_gray_code(const BitMatrix& basis, BitVector member, Record& record,
                         const Context& context) {
  const Word count = Word{1} << basis.rows();
  const Word report_mask = std::bit_floor((Word{1} << 24) / (basis.row_words() + 4) + 1) - 1;
  for (Word step = 1;; ++step) {
    if (record.score_of(member.count()) >= record.score()) record.offer(member);
    if (step == count) return;
    add_row(member, basis, std::countr_zero(step));
    if ((step & report_mask) == 0)
      report_progress(context, static_cast<double>(step) / static_cast<double>(count));
  }
}

void search_by_transform(const BitMatrix& basis, const BitVector& member, Record& record,
                         const Context& context) {
  scan_scores(
      score_function(basis, member), record.score(),
      [&](std::span<const Scored> points) { record.offer(points, basis, member); }, context);
}

}  // namespace lightsout::detail
