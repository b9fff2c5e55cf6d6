#include <algorithm>
#include <array>

#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/gf2/detail/storage.hpp>
#include <lightsout/minimal/detail/view_scorer.hpp>

#include "kernels/dispatch.hpp"

namespace lightsout::detail {

ViewScorer::ViewScorer(const ClassView& seen, const BitVector& member) {
  const std::size_t positions = seen.mask.count();
  positions_ = static_cast<Score>(positions);
  if (positions > kMostPositions) return;
  const auto cut_down = [&](const BitVector& vector) {
    BitVector cut(positions);
    std::size_t next = 0;
    for_each_one(seen.mask.words(), [&](std::size_t at) { cut.set(next++, vector.get(at)); });
    return cut;
  };
  const std::size_t dimension = seen.basis.rows();
  sums_ = BitMatrix(std::max<std::size_t>(1, divide_up(dimension, kTableBits)) << kTableBits,
                    positions);
  sums_.set_row(0, cut_down(member));
  for (std::size_t bit = 0; bit < dimension; ++bit) {
    const BitVector added = cut_down(seen.basis.row_vector(bit));
    const std::size_t table = bit / kTableBits << kTableBits;
    const std::size_t filled = std::size_t{1} << (bit % kTableBits);
    for (std::size_t i = 0; i < filled; ++i)
      sums_.set_row(table + filled + i, sums_.row_vector(table + i) ^ added);
  }
}

Score ViewScorer::at_most(Word view) const {
  if (sums_.rows() == 0) return positions_;
  const kernels::Table& kernels = kernels::active();
  const std::size_t words = sums_.stride();
  alignas(64) std::array<Word, stride_for(kMostPositions / kWordBits)> sum;
  std::copy_n(sums_.row(view & low_bits(kTableBits)).data(), words, sum.data());
  for (std::size_t table = 1 << kTableBits; table < sums_.rows(); table += 1 << kTableBits) {
    view >>= kTableBits;
    kernels.add(sum.data(), sums_.row(table + (view & low_bits(kTableBits))).data(), words);
  }
  return positions_ - 2 * static_cast<Score>(kernels.count_ones(sum.data(), words));
}

}  // namespace lightsout::detail
