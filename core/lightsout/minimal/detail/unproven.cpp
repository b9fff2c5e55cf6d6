#include <algorithm>
#include <numeric>
#include <random>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/gf2/product.hpp>
#include <lightsout/minimal/detail/unproven.hpp>

#include "kernels/dispatch.hpp"

namespace lightsout::detail {
namespace {

constexpr std::size_t kSubspaceDimension = 20;

// Each round moves some pivots of the basis, to get new directions, and then optimises over a few
// rows. Where there are classes, it favours rows that leave one class alone, and so keep its score.
class Descent {
 public:
  Descent(BitMatrix basis, std::span<const BitVector> classes, std::uint64_t seed)
      : basis_(std::move(basis)), classes_(classes), random_(seed), order_(basis_.rows()) {
    std::iota(order_.begin(), order_.end(), 0);
  }

  BitVector improve(const BitVector& current, std::size_t moves, const Context& context) {
    const BitVector* kept = classes_.empty() ? nullptr : &classes_[random_() % classes_.size()];
    shuffle();
    for (const std::size_t row : std::span(order_).first(moves)) move_pivot(row, kept);
    shuffle();
    if (kept != nullptr && moves == order_.size()) {
      std::stable_partition(order_.begin(), order_.end(),
                            [&](std::size_t row) { return !within(row, *kept).any(); });
    }
    BitMatrix subspace(std::min(kSubspaceDimension, order_.size()), basis_.cols());
    for (std::size_t i = 0; i < subspace.rows(); ++i)
      subspace.set_row(i, basis_.row_vector(order_[i]));
    Record best(current, 1);
    search_by_transform(subspace, current, best, "subspace", context);
    return std::move(std::move(best).take()[0]);
  }

  BitVector random_member(const BitVector& member) {
    BitVector picks(basis_.rows());
    for (std::size_t i = 0; i < picks.size(); ++i) picks.set(i, random_() >> 63 != 0);
    return member ^ multiply(picks, basis_);
  }

 private:
  // std::shuffle differs between libraries.
  void shuffle() {
    for (std::size_t i = order_.size(); i > 1; --i) std::swap(order_[i - 1], order_[random_() % i]);
  }

  BitVector within(std::size_t row, const BitVector& mask) const {
    BitVector part = basis_.row_vector(row);
    for (std::size_t w = 0; w < basis_.row_words(); ++w) part.words()[w] &= mask.words()[w];
    return part;
  }

  void move_pivot(std::size_t row, const BitVector* preferred) {
    BitVector choices = preferred != nullptr ? within(row, *preferred) : BitVector();
    if (!choices.any()) choices = basis_.row_vector(row);
    std::size_t col = random_() % basis_.cols();
    while (!choices.get(col)) col = (col + 1) % basis_.cols();
    for (std::size_t other = 0; other < basis_.rows(); ++other) {
      if (other == row || !basis_.get(other, col)) continue;
      kernels::active().add(basis_.row(other).data(), basis_.row(row).data(), basis_.row_words());
    }
  }

  BitMatrix basis_;
  std::span<const BitVector> classes_;
  std::mt19937_64 random_;
  std::vector<std::size_t> order_;
};

}  // namespace

void search_subspaces(const BitMatrix& basis, const BitVector& member,
                      std::span<const BitVector> classes, double seconds, bool last, Record& record,
                      const Context& context) {
  const double round_seconds = scan_seconds(kSubspaceDimension, basis.cols());
  const double move_seconds = 1e-10 * static_cast<double>(basis.rows() * basis.row_words()) + 1e-7;
  const auto moves =
      std::min(basis.rows(), static_cast<std::size_t>(round_seconds / move_seconds) + 1);
  const auto rounds = static_cast<std::size_t>(
                          seconds / (round_seconds + move_seconds * static_cast<double>(moves))) +
                      1;
  // A chain is long enough to try every direction several times.
  const std::size_t chain_rounds = std::min(rounds, 20 + basis.rows());
  const std::size_t chains = rounds / chain_rounds;
  const double copy_bytes = 8 * static_cast<double>(basis.rows() * basis.stride());
  Context fitted = stage(context, 0, 1);
  if (!fits_in_memory(context, thread_count(context) * copy_bytes)) fitted.threads = 1;
  const auto descend = [&](Word chain, const Context& part) {
    Descent descent(basis, classes, chain);
    BitVector current = chain == 0 ? member : descent.random_member(member);
    for (std::size_t round = 0; round < chain_rounds; ++round) {
      current = descent.improve(current, moves, part);
      record.offer(current);
    }
  };
  record.search("descents", chains, seconds, last, descend, fitted);
}

Score greatest_score_by_type(const BitMatrix& basis, const BitVector& member) {
  // A transpose takes a word or more for each position, so a long vector goes in pieces.
  constexpr std::size_t kPiece = 1 << 18;
  Score total = 0;
  for (std::size_t first = 0; first < basis.cols(); first += kPiece) {
    BitMatrix piece(basis.rows(), std::min(kPiece, basis.cols() - first));
    for (std::size_t row = 0; row < basis.rows(); ++row)
      add_bits(piece.row(row), 0, basis.row(row), first, piece.cols());
    const BitMatrix types = transpose(piece);
    std::vector<std::size_t> order(types.rows());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, std::ranges::lexicographical_compare,
                      [&](std::size_t i) { return types.row(i); });
    Score sum = 0;
    for (std::size_t i = 0; i < order.size(); ++i) {
      const std::span<const Word> type = types.row(order[i]);
      sum += member.get(first + order[i]) ? -1 : 1;
      if (i + 1 < order.size() && std::ranges::equal(type, types.row(order[i + 1]))) continue;
      total += all_zero(type) ? sum : std::abs(sum);
      sum = 0;
    }
  }
  return total;
}

}  // namespace lightsout::detail
