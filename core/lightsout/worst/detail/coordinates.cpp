#include <array>

#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/worst/detail/coordinates.hpp>

namespace lightsout::detail {
namespace {

Work regather(TypeCounts& set, unsigned from, unsigned to, Random& random) {
  const int even_quarters = static_cast<int>(random.below(7)) - 2;
  gather_densely(set, from, to, to, even_quarters, random);
  return gathering_work(set, to - from);
}

}  // namespace

void promote(TypeCounts& set, unsigned level, Word vector) {
  const unsigned top = 63 - std::countl_zero(vector);
  const Word moved = low_bits(top) & ~low_bits(level);
  for (Word& type : set.types) {
    const Word used = type >> top & 1;
    type ^= vector & -used;
    type = (type & ~moved) | (type & moved) << 1 | used << level;
  }
}

unsigned gather_densely(TypeCounts& set, unsigned from, unsigned to, unsigned among,
                        int even_quarters, Random& random) {
  std::vector<std::pair<Word, int>> outside;
  for (unsigned level = from; level < to; ++level) {
    outside.clear();
    for (std::size_t i = 0; i < set.size(); ++i) {
      if (is_within(set.types[i], among) && !is_within(set.types[i], level))
        outside.emplace_back(set.types[i], set.counts[i] % 2 != 0 ? 4 : even_quarters);
    }
    if (outside.empty()) return level;
    std::ranges::sort(outside);
    std::pair<std::int64_t, Word> best{INT64_MIN, 0};
    for (std::size_t first = 0, end = 0; first < outside.size(); first = end) {
      std::int64_t worth = 0;
      while (end < outside.size() && is_within(outside[end].first ^ outside[first].first, level))
        worth += outside[end++].second;
      // The noise breaks ties, and picks the type that stands for its coset.
      const Word noise = random();
      best = std::max(best, {worth * 1024 + static_cast<std::int64_t>(noise % 1024),
                             outside[first + (noise >> 10) % (end - first)].first});
    }
    promote(set, level, best.second);
  }
  return to;
}

Work draw_basis(TypeCounts& set, Random& random) { return regather(set, 0, set.dimension, random); }

Work vary_basis(TypeCounts& set, Random& random) {
  const auto level = static_cast<unsigned>(random.below(set.dimension));
  const auto later = static_cast<unsigned>(level + random.below(set.dimension - level));
  const Word unit = Word{1} << level;
  const Word type = set.types[random.below(set.size())];
  const Word noise = random();
  const std::array<Word, 4> vectors = {unit | (noise & low_bits(level)),
                                       Word{1} << later | (noise & unit),
                                       level + 1 < set.dimension ? 2 * unit | (noise & unit) : unit,
                                       is_within(type, level) ? unit : type};
  const std::size_t kind = random.below(vectors.size() + 1);
  if (kind == vectors.size()) return regather(set, noise % 2 == 0 ? 0 : level, later + 1, random);
  promote(set, level, vectors[kind]);
  return set.size();
}

unsigned end_of_cluster(const TypeCounts& set, unsigned most) {
  constexpr std::size_t kSharpDrop = 6;
  std::array<std::size_t, kWordBits + 1> added{};
  for (const Word type : set.types) ++added[std::bit_width(type)];
  for (unsigned level = most; level-- > 1;) {
    if (added[level] >= kSharpDrop * added[level + 1]) return level;
  }
  return most;
}

TypeCounts between_levels(const TypeCounts& set, unsigned from, unsigned to) {
  std::vector<std::pair<Word, std::uint64_t>> kept;
  for (std::size_t i = 0; i < set.size(); ++i) {
    if (is_within(set.types[i], to) && !is_within(set.types[i], from))
      kept.emplace_back(set.types[i] >> from, set.counts[i]);
  }
  std::ranges::sort(kept);
  TypeCounts merged{to - from};
  for (const auto& [type, count] : kept) {
    if (merged.size() == 0 || merged.types.back() != type) merged.add(type, 0);
    merged.counts.back() += count;
  }
  return merged;
}

}  // namespace lightsout::detail
