#include <algorithm>
#include <cmath>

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

Record::Record(BitVector first, std::size_t keep, const BitMatrix* basis, const BitMatrix* skipped)
    : size_(static_cast<Score>(first.size())),
      keep_(keep),
      basis_(basis),
      skipped_(skipped),
      score_(score_of(first.count())) {
  vectors_.push_back(std::move(first));
}

void Record::keep_if_best(const BitVector& vector, bool is_news) {
  const Score score = score_of(vector.count());
  if (score < score_ || (skips_zero() && !reduce(vector, *skipped_).any())) return;
  const std::lock_guard lock(offering_);
  if (score < score_) return;
  if (is_news) ++offers_that_counted_;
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
  Score best = -size_;
  for (const Scored& point : points)
    best = skips_zero() && point.score == size_ ? best : std::max<Score>(best, point.score);
  for (const auto& [point, score] : points) {
    if (score == best && score >= score_) offer(vector_at(point, basis, member));
  }
}

// Each vector as its bits at the basis's pivots, or else whole.
Findings Record::findings() {
  const std::lock_guard lock(offering_);
  Findings findings;
  for (const BitVector& vector : vectors_) {
    BitVector bits = basis_ != nullptr ? BitVector(basis_->rows()) : vector;
    for (std::size_t row = 0; basis_ != nullptr && row < basis_->rows(); ++row)
      bits.set(row, vector.get(first_one(basis_->row(row))));
    findings.insert(findings.end(), bits.words().begin(), bits.words().end());
  }
  return findings;
}

void Record::absorb(std::span<const std::uint64_t> findings) {
  const std::size_t size = basis_ != nullptr ? basis_->rows() : static_cast<std::size_t>(size_);
  require_findings_fit(size > 0 && findings.size() % words_for(size) == 0);
  for (; !findings.empty(); findings = findings.subspan(words_for(size))) {
    const BitVector bits(findings.first(words_for(size)), size);
    BitVector vector = bits;
    if (basis_ != nullptr) {
      const std::lock_guard lock(offering_);
      vector = vectors_[0];
    }
    for (std::size_t row = 0; basis_ != nullptr && row < size; ++row) {
      if (vector.get(first_one(basis_->row(row))) != bits.get(row)) add_row(vector, *basis_, row);
    }
    keep_if_best(vector, false);
  }
}

void Record::search(std::string name, Word pieces, double seconds, bool last,
                    const std::function<void(Word, const Context&)>& offer_piece,
                    const Context& context) {
  const auto run = [&](Word piece, const Context& part) {
    const std::uint64_t before = offers_that_counted_;
    offer_piece(piece, part);
    return context.checkpoint != nullptr && offers_that_counted_ != before ? findings()
                                                                           : Findings();
  };
  run_pieces({std::move(name), pieces, seconds, run, [this](auto found) { absorb(found); }, last},
             context);
}

void Record::search_together(
    std::string name, Word pieces, const std::function<Word(Word)>& together, double seconds,
    const std::function<std::vector<Word>(Word, Word, const Context&)>& offer_pieces,
    const Context& context) {
  const auto run = [&](Word first, Word end, const Context& part) {
    PieceWork::Found found;
    for (const Word piece : offer_pieces(first, end, part)) {
      if (context.checkpoint != nullptr) found.emplace_back(piece, findings());
    }
    return found;
  };
  run_pieces(
      {std::move(name), pieces, seconds, {together, run}, [this](auto found) { absorb(found); }},
      context);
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

BitVector reduce(BitVector vector, const BitMatrix& basis) {
  for (std::size_t row = 0; row < basis.rows(); ++row) {
    if (!vector.get(first_one(basis.row(row)))) continue;
    kernels::active().add(vector.words().data(), basis.row(row).data(), basis.row_words());
  }
  return vector;
}

BitVector vector_at(__uint128_t point, const BitMatrix& basis, BitVector member) {
  for (std::size_t row = 0; point != 0; ++row, point >>= 1) {
    if ((point & 1) != 0) add_row(member, basis, row);
  }
  return member;
}

double gray_code_seconds(const BitMatrix& basis) {
  return std::ldexp(1e-8 + 4e-10 * static_cast<double>(basis.row_words()),
                    static_cast<int>(basis.rows()));
}

void search_by_gray_code(const BitMatrix& basis, const BitVector& member, Record& record,
                         const std::string& name, const Context& context) {
  const std::size_t step_bits = std::min<std::size_t>(
      basis.rows(), std::bit_width((Word{1} << 23) / (basis.row_words() + 4)));
  const auto walk = [&](Word piece, const Context& /*part*/) {
    BitVector vector = vector_at(piece << step_bits, basis, member);
    for (Word step = 1;; ++step) {
      if (record.score_of(vector.count()) >= record.score()) record.offer(vector);
      if (step >> step_bits != 0) return;
      add_row(vector, basis, std::countr_zero(step));
    }
  };
  // A few steps cost less than setting up pieces for them.
  if (basis.rows() <= std::min<std::size_t>(step_bits, 6)) {
    report_progress(context, 0);
    return walk(0, context);
  }
  record.search(name, Word{1} << (basis.rows() - step_bits), gray_code_seconds(basis), true, walk,
                context);
}

void search_by_transform(const BitMatrix& basis, const BitVector& member, Record& record,
                         const std::string& name, const Context& context) {
  const ScoreFunction function = score_function(basis, member);
  const ScoreScan scan = ScoreScan::of(function);
  const Collect offer = [&](std::span<const Scored> found) { record.offer(found, basis, member); };
  record.search(
      name, scan.pieces, scan_seconds(basis.rows(), function.terms.size()), true,
      [&](Word piece, const Context& /*part*/) { scan.scan(piece, record.score(), offer); },
      context);
}

}  // namespace lightsout::detail
