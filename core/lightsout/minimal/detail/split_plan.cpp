#include <algorithm>
#include <array>
#include <cmath>
#include <random>

#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/gf2/detail/factorization.hpp>
#include <lightsout/gf2/linear.hpp>
#include <lightsout/minimal/detail/scores.hpp>
#include <lightsout/minimal/detail/split.hpp>
#include <lightsout/minimal/detail/zero_sums.hpp>

namespace lightsout::detail {
namespace {

SplitPoint to_point(std::span<const Word> words) {
  return SplitPoint{bits_at(words, kWordBits)} << kWordBits | bits_at(words, 0);
}

// A row for each position: its column of the basis.
BitMatrix types_at(const BitMatrix& basis, const std::vector<std::size_t>& positions) {
  BitMatrix types(positions.size(), basis.rows());
  for (std::size_t j = 0; j < positions.size(); ++j) {
    for (std::size_t i = 0; i < basis.rows(); ++i) types.set(j, i, basis.get(i, positions[j]));
  }
  return types;
}

LinearMap<SplitPoint> lift_of(const Factorization& factors, std::size_t first, std::size_t count) {
  return {count, [&](std::size_t j) { return to_point(factors.response().row(first + j)); }};
}

std::optional<ClassView> view_from(const BitVector& mask, const BitMatrix& basis,
                                   const Context& context) {
  BitMatrix seen = basis;
  for (std::size_t row = 0; row < seen.rows(); ++row) {
    for (std::size_t w = 0; w < seen.row_words(); ++w) seen.row(row)[w] &= mask.words()[w];
  }
  std::vector<std::size_t> pivots = echelonize(seen, Echelon::reduced, context);
  if (pivots.size() > 48) return std::nullopt;
  BitMatrix rows(pivots.size(), basis.cols());
  std::copy_n(seen.data(), rows.rows() * rows.stride(), rows.data());
  const BitMatrix types = types_at(basis, pivots);
  const BitMatrix views = transpose(types);
  return ClassView{mask,
                   std::move(rows),
                   pivots,
                   {basis.rows(), [&](std::size_t i) { return bits_at(views.row(i), 0); }},
                   lift_of(Factorization(types, context), 0, pivots.size()),
                   multiply(kernel(types, context), basis, context)};
}

Overlap overlap_of(const std::array<ClassView, kClasses>& classes, Word chosen,
                   const BitMatrix& basis, const Context& context) {
  std::vector<std::size_t> positions;
  for_each_one(chosen, [&](std::size_t c) {
    positions.insert(positions.end(), classes[c].pivots.begin(), classes[c].pivots.end());
  });
  const BitMatrix types = types_at(basis, positions);
  const Factorization factors(types, context);
  Overlap overlap;
  overlap.checks = factors.checks().rows();
  std::vector<Word> keys(positions.size());
  std::mt19937_64 random(chosen);
  for (std::size_t check = 0; check < overlap.checks; ++check) {
    // The product hides that the generator is linear too.
    const Word hash = random() * 0x9e3779b97f4a7c15 >> (kWordBits - kKeyBits);
    for_each_one(factors.checks().row(check), [&](std::size_t at) { keys[at] ^= hash; });
  }
  std::size_t first = 0;
  for_each_one(chosen, [&](std::size_t c) {
    const std::size_t count = classes[c].pivots.size();
    overlap.keys[c] = {count, [&](std::size_t j) { return keys[first + j]; }};
    overlap.lifts[c] = lift_of(factors, first, count);
    first += count;
  });
  const BitMatrix free = kernel(types, context);
  for (std::size_t row = 0; row < free.rows(); ++row)
    overlap.free.push_back(to_point(free.row(row)));
  return overlap;
}

std::vector<BitVector> interleaved_classes(std::size_t size) {
  std::vector<BitVector> classes(kClasses, BitVector(size));
  for (std::size_t i = 0; i < size; ++i) classes[i % kClasses].flip(i);
  return classes;
}

std::optional<Symmetry> as_symmetry(const std::vector<std::uint32_t>& source,
                                    const BitMatrix& basis, const std::vector<BitVector>& masks) {
  Symmetry symmetry{source, {}};
  for (std::size_t c = 0; c < kClasses; ++c) {
    const BitVector image = symmetry(masks[c]);
    const auto found = std::find(masks.begin(), masks.end(), image);
    if (found == masks.end()) return std::nullopt;
    symmetry.class_image[c] = image == masks[c] ? c : found - masks.begin();
  }
  for (std::size_t row = 0; row < basis.rows(); ++row) {
    if (reduce(symmetry(basis.row_vector(row)), basis).any()) return std::nullopt;
  }
  return symmetry;
}

}  // namespace

BitVector Symmetry::operator()(const BitVector& vector) const {
  BitVector image(source.size());
  for (std::size_t i = 0; i < source.size(); ++i) image.set(i, vector.get(source[i]));
  return image;
}

std::optional<SplitPlan> SplitPlan::make(const BitMatrix& basis, const Structure& structure,
                                         const Context& context) {
  if (basis.rows() > 8 * sizeof(SplitPoint)) return std::nullopt;
  const std::vector<BitVector> masks =
      structure.classes.empty() ? interleaved_classes(basis.cols()) : structure.classes;
  SplitPlan plan;
  for (std::size_t c = 0; c < kClasses; ++c) {
    std::optional<ClassView> view = view_from(masks[c], basis, context);
    if (!view) return std::nullopt;
    plan.classes[c] = std::move(*view);
  }
  for (Word chosen = 0; chosen < plan.overlaps.size(); ++chosen) {
    if (std::popcount(chosen) != 2 && std::popcount(chosen) != 3) continue;
    plan.overlaps[chosen] = overlap_of(plan.classes, chosen, basis, context);
    if (plan.overlaps[chosen].free.size() > 48) return std::nullopt;
  }
  for (const std::vector<std::uint32_t>& source : structure.symmetries) {
    if (auto symmetry = as_symmetry(source, basis, masks))
      plan.symmetries.push_back(std::move(*symmetry));
  }
  return plan;
}

std::vector<const Symmetry*> SplitPlan::symmetries_of(const BitMatrix& basis,
                                                      const BitVector& member) const {
  std::vector<const Symmetry*> kept;
  for (const Symmetry& symmetry : symmetries) {
    if (reduce(symmetry(member), basis) == member) kept.push_back(&symmetry);
  }
  return kept;
}

// The pairs to examine dominate from about 62 dimensions. A view is good enough to be in a pair
// about once in 2^(dimension / 4), so from 64 on they are an ever smaller share of the coset.
double SplitPlan::seconds(std::size_t dimension) const {
  double total = 0;
  for (std::size_t p = 0; p < kClasses; ++p) {
    std::size_t free = 0;
    std::size_t partner = 0;
    for (std::size_t q = 0; q < kClasses; ++q) {
      free = std::max(free, pair(p, q).free.size());
      if (q != p) partner = std::max(partner, classes[q].pivots.size());
    }
    const auto whole = static_cast<double>(dimension);
    const auto both = static_cast<double>(classes[p].pivots.size() + partner);
    total += 1e-3 + scan_seconds(classes[p].pivots.size(), classes[p].mask.count()) +
             std::exp2(static_cast<double>(free)) *
                 (1e-7 + 3e-12 * std::exp2(std::min(whole - 24, both - whole / 2 + 8)));
  }
  return total;
}

}  // namespace lightsout::detail
