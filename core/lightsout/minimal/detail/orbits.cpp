#include <algorithm>
#include <bit>

#include <fmt/core.h>

#include <lightsout/base/detail/disjoint_sets.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/gf2/polynomial.hpp>
#include <lightsout/minimal/detail/class_list.hpp>
#include <lightsout/minimal/detail/orbits.hpp>

namespace lightsout::detail {
namespace {

bool keeps(const Rotation& rotation, const BitMatrix& rows) {
  for (std::size_t row = 0; row < rows.rows(); ++row) {
    if (reduce(rotation(rows.row_vector(row)), rows).any()) return false;
  }
  return true;
}

// What each power of the rotation, from the first, does to the picks of the code's rows.
std::vector<AffineMap> powers_of(const Rotation& rotation, const BitMatrix& code) {
  const LinearMap<Word> once(code.rows(), [&](std::size_t row) {
    const BitVector image = rotation(code.row_vector(row));
    Word picks = 0;
    for (std::size_t i = 0; i < code.rows(); ++i)
      picks |= Word{image.get(first_one(code.row(i)))} << i;
    return picks;
  });
  std::vector<AffineMap> powers = {{once, 0}};
  while (powers.size() + 1 < rotation.order()) {
    powers.push_back(
        {{code.rows(), [&](std::size_t bit) { return once(powers.back()(Word{1} << bit)); }}, 0});
  }
  return powers;
}

// Linear forms whose images span at most so many dimensions. With g the rotation and m its order,
// q(g) sends the image of (x^m + 1) / q at g to zero, for each divisor q of x^m + 1.
std::vector<Word> forms_with_few_images(std::span<const AffineMap> powers, std::size_t dimension,
                                        std::size_t most) {
  const Polynomial all = Polynomial::from_exponents({powers.size() + 1, 0});
  std::vector<Word> forms;
  for (Word divisor = 3; divisor >> most <= 1; divisor += 2) {
    const auto [cofactor, remainder] = divide(all, Polynomial({divisor}));
    if (!remainder.is_zero()) continue;
    const std::size_t first = forms.size();
    forms.resize(first + dimension);
    for (std::size_t bit = 0; bit < dimension; ++bit) {
      Word image = Word{1} << bit;
      for (std::size_t i = 0; i < powers.size(); ++i)
        image ^= cofactor.coefficient(i + 1) ? powers[i](Word{1} << bit) : 0;
      for_each_one(image, [&](std::size_t form) { forms[first + form] |= Word{1} << bit; });
    }
  }
  return forms;
}

}  // namespace

BitVector Rotation::operator()(const BitVector& vector) const {
  BitVector image(vector.size());
  for_each_one(vector.words(), [&](std::size_t at) { image.set((*this)(at)); });
  return image;
}

std::vector<Rotation> rotations_of(const BitMatrix& code, const BitMatrix& subcode) {
  std::vector<Rotation> rotations;
  for (std::size_t block = 2; block <= code.cols(); ++block) {
    for (std::size_t step = 1; code.cols() % block == 0 && step < block; ++step) {
      const Rotation rotation{block, step};
      if (block % step != 0 || !keeps(rotation, code) || !keeps(rotation, subcode)) continue;
      rotations.push_back(rotation);
      break;
    }
  }
  return rotations;
}

Orbits orbits_under(std::span<const Rotation> rotations, std::size_t size) {
  DisjointSets sets(size);
  for (const Rotation& rotation : rotations) {
    for (std::size_t at = 0; at < size; ++at) sets.join(at, rotation(at));
  }
  Orbits orbits(size);
  for (std::uint32_t at = 0; at < size; ++at) orbits[sets.first(at)].push_back(at);
  std::erase_if(orbits, [](const auto& orbit) { return orbit.empty(); });
  return orbits;
}

void search_by_folded_transform(const BitMatrix& code, const Rotation& rotation, Record& record,
                                const std::string& name, const Context& context) {
  constexpr std::size_t kMostPartBits = 12;
  const BitVector zero(code.cols());
  const ScoreFunction function = score_function(code, zero);
  const std::size_t bits =
      std::min<std::size_t>(std::countr_zero(ScoreScan::of(function).pieces), kMostPartBits);
  const std::vector<AffineMap> powers = powers_of(rotation, code);
  const Folding folding(function, powers, bits, forms_with_few_images(powers, code.rows(), bits));
  const ScoreScan scan = ScoreScan::of(folding.function());
  const Collect offer = [&](std::span<const Scored> found) {
    std::vector<Scored> words;
    for (const Scored& word : found)
      folding.unfold(word.point, [&](Word image) { words.push_back({image, word.score}); });
    record.offer(words, code, zero);
  };
  const Word pieces = folding.pieces(scan);
  record.search(
      fmt::format("{} by turns of {}", name, rotation.order()), pieces,
      scan_seconds(code.rows(), function.terms.size()) * static_cast<double>(pieces) /
          static_cast<double>(scan.pieces),
      true,
      [&](Word piece, const Context& /*part*/) {
        scan.scan(folding.piece_at(scan, piece), record.score(), offer);
      },
      context);
}

}  // namespace lightsout::detail
