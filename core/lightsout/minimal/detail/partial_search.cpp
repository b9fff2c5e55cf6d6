#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <optional>
#include <random>
#include <set>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/gf2/linear.hpp>
#include <lightsout/minimal/detail/class_list.hpp>
#include <lightsout/minimal/detail/partial_search.hpp>
#include <lightsout/minimal/detail/split.hpp>

#include "kernels/dispatch.hpp"

namespace lightsout::detail {
namespace {

constexpr std::size_t kSubspaceDimension = 20;

// Each round moves some pivots of the basis, to get new directions, and then optimises over a few
// rows. Where there are classes, it favours rows that leave one class alone, and so keep its score.
class Descent {
 public:
  Descent(BitMatrix basis, std::span<const BitVector> classes, const BitMatrix* skipped,
          std::uint64_t seed)
      : basis_(std::move(basis)),
        classes_(classes),
        skipped_(skipped),
        random_(seed),
        order_(basis_.rows()) {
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
    Record best(current, 1, nullptr, skipped_);
    search_by_transform(subspace, current, best, "subspace", context);
    return std::move(std::move(best).take()[0]);
  }

  BitVector random_member(const BitVector& member) {
    BitVector picks(basis_.rows());
    for (std::size_t i = 0; i < picks.size(); ++i) picks.set(i, random_() >> 63 != 0);
    const BitVector drawn = member ^ multiply(picks, basis_);
    return drawn.any() ? drawn : member;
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
  const BitMatrix* skipped_;
  std::mt19937_64 random_;
  std::vector<std::size_t> order_;
};

// The members of a coset that a permutation leaves alone.
struct FixedMembers {
  static std::optional<FixedMembers> of(const BitMatrix& basis, const BitVector& member,
                                        const Symmetry& symmetry, const Context& context) {
    BitMatrix moved(basis.rows(), basis.cols());
    for (std::size_t row = 0; row < basis.rows(); ++row)
      moved.set_row(row, symmetry(basis.row_vector(row)) ^ basis.row_vector(row));
    const BitMatrix by_position = transpose(moved);
    const std::optional<BitVector> picks = solve(by_position, symmetry(member) ^ member, context);
    if (!picks) return std::nullopt;
    return FixedMembers{multiply(kernel(by_position, context), basis, context),
                        member ^ multiply(*picks, basis)};
  }

  BitMatrix basis;
  BitVector member;
};

// The rows of a basis that stand for one class's views, and then those that leave the class alone.
std::array<BitMatrix, 2> part_by_class(const BitMatrix& basis, const BitVector& mask,
                                       const Context& context) {
  BitMatrix seen = basis;
  for (std::size_t row = 0; row < seen.rows(); ++row) {
    for (std::size_t w = 0; w < seen.row_words(); ++w) seen.row(row)[w] &= mask.words()[w];
  }
  const BitMatrix unseen = left_kernel(seen, context);
  seen = transpose(seen);
  const std::vector<std::size_t> rows = echelonize(seen, Echelon::row, context);
  BitMatrix own(rows.size(), basis.cols());
  for (std::size_t i = 0; i < rows.size(); ++i) own.set_row(i, basis.row_vector(rows[i]));
  return {std::move(own), multiply(unseen, basis, context)};
}

// A flip that exchanges two classes leaves those with as many dimensions as before, and halves only
// the other two. This tries the best views of those two together.
void search_best_pairs(const FixedMembers& fixed, const std::array<BitVector, 2>& classes,
                       double seconds, Record& record, const Context& context) {
  const std::size_t cols = fixed.basis.cols();
  const auto length =
      static_cast<std::size_t>(std::sqrt(seconds / (1e-8 + 1e-11 * static_cast<double>(cols)))) + 1;
  if (!fits_in_memory(context,
                      4 * matrix_bytes(static_cast<double>(length), static_cast<double>(cols))))
    return;
  std::array<BitMatrix, 2> sums;
  for (std::size_t c = 0; c < 2; ++c) {
    const BitMatrix rows = part_by_class(part_by_class(fixed.basis, classes[1 - c], context)[1],
                                         classes[c], context)[0];
    if (rows.rows() > 48 || scan_seconds(rows.rows(), cols / 4) > seconds) return;
    const ClassList best = ClassList::best_of(score_function(rows, fixed.member, &classes[c]), {},
                                              length, "views", context);
    sums[c] = BitMatrix(best.entries.size(), cols);
    for (std::size_t i = 0; i < best.entries.size(); ++i)
      sums[c].set_row(
          i, vector_at(best.entries[i].point, rows, c == 0 ? fixed.member : BitVector(cols)));
  }
  // A run of the second list stays in cache.
  constexpr std::size_t kRun = 64;
  parallel_for(divide_up(sums[1].rows(), kRun), context, [&](std::size_t run, int /*thread*/) {
    const std::size_t end = std::min(sums[1].rows(), (run + 1) * kRun);
    for (std::size_t first = 0; first < sums[0].rows(); ++first) {
      for (std::size_t at = run * kRun; at < end; ++at) {
        at += kernels::active().first_near(sums[0].row(first).data(), sums[1].row(at).data(),
                                           sums[1].stride(), end - at, sums[1].row_words(),
                                           record.weight());
        if (at < end) record.offer(sums[0].row_vector(first) ^ sums[1].row_vector(at));
      }
    }
  });
}

}  // namespace

void search_symmetric_members(const BitMatrix& basis, const BitVector& member,
                              const Structure& structure, double seconds, Record& record,
                              const Context& context) {
  if (basis.rows() > 512 || basis.rows() * basis.cols() > 1 << 26) return;
  Context unsaved = stage(context, 0, 0);
  unsaved.checkpoint = nullptr;
  std::vector<Symmetry> of_coset;
  for (const std::vector<std::uint32_t>& source : structure.symmetries) {
    const Symmetry symmetry{source, {}};
    if (!reduce(symmetry(member) ^ member, basis).any()) of_coset.push_back(symmetry);
  }
  std::set<std::vector<std::uint32_t>> seen;
  for (const Symmetry& flip : of_coset) {
    const std::vector<std::uint32_t>& source = flip.source;
    if (seen.contains(source) ||
        std::ranges::any_of(source, [&](std::uint32_t at) { return source[source[at]] != at; }))
      continue;
    // The images of a flip's members are those of another flip.
    for (const Symmetry& turn : of_coset) {
      std::vector<std::uint32_t> turned(source.size());
      for (std::size_t at = 0; at < source.size(); ++at)
        turned[turn.source[at]] = turn.source[source[at]];
      seen.insert(std::move(turned));
    }
    const auto fixed = FixedMembers::of(basis, member, flip, unsaved);
    if (!fixed || fixed->basis.rows() == basis.rows()) continue;
    std::vector<BitVector> kept;
    std::ranges::copy_if(structure.classes, std::back_inserter(kept),
                         [&](const BitVector& mask) { return flip(mask) == mask; });
    const LeastWeight search(fixed->basis, {.most_seconds = seconds}, structure, unsaved);
    if (kept.size() == 2 && !std::isfinite(search.seconds()))
      search_best_pairs(*fixed, {kept[0], kept[1]}, seconds / 2, record, unsaved);
    else
      record.offer(search.find(fixed->member, unsaved).vectors[0]);
    report_progress(unsaved, 0);
  }
}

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
    Descent descent(basis, classes, record.skipped(), chain);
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
