#include <array>
#include <numeric>
#include <unordered_map>

#include <lightsout/base/detail/disjoint_sets.hpp>
#include <lightsout/base/detail/resources.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/gf2/linear.hpp>
#include <lightsout/worst/detail/types.hpp>

namespace lightsout::detail {

ColumnTypes ColumnTypes::of(const BitMatrix& matrix, const Context& context) {
  const std::size_t words = words_for(matrix.rows());
  const auto require_room = [&](std::size_t distinct) {
    require_memory(context,
                   static_cast<double>(8 * matrix.rows() * matrix.stride() + 4 * matrix.cols() +
                                       distinct * (32 * words + 160)),
                   "sorting the cells by type");
  };
  require_room(0);
  ColumnTypes columns{};
  columns.type_of.reserve(matrix.cols());
  std::unordered_map<std::string, std::uint32_t> numbers;
  std::vector<Word> found;
  std::string key;
  // A transpose takes a word or more for each column, so a long matrix goes in pieces.
  const std::size_t step = (std::size_t{1} << 18) / (words + 1) + 1;
  for (std::size_t first = 0; first < matrix.cols(); first += step) {
    report_progress(context, 0);
    if (first > 0) require_room(numbers.size());
    BitMatrix piece(matrix.rows(), std::min(step, matrix.cols() - first));
    for (std::size_t row = 0; row < matrix.rows(); ++row)
      add_bits(piece.row(row), 0, matrix.row(row), first, piece.cols());
    piece = transpose(piece);
    for (std::size_t i = 0; i < piece.rows(); ++i) {
      const std::span<const Word> type = piece.row(i);
      if (all_zero(type)) {
        columns.type_of.push_back(kZero), ++columns.zeros;
        continue;
      }
      key.assign(reinterpret_cast<const char*>(type.data()), type.size_bytes());
      const auto [entry, is_new] = numbers.try_emplace(key, numbers.size());
      if (is_new) found.insert(found.end(), type.begin(), type.end()), columns.counts.push_back(0);
      columns.type_of.push_back(entry->second), ++columns.counts[entry->second];
    }
  }
  columns.types = BitMatrix(numbers.size(), matrix.rows());
  for (std::size_t i = 0; i < numbers.size(); ++i)
    std::copy_n(&found[i * words], words, columns.types.row(i).begin());
  return columns;
}

std::uint64_t Component::positions() const { return std::reduce(counts.begin(), counts.end()); }

TypeCounts Component::in_words() const {
  TypeCounts set{static_cast<unsigned>(std::min(dimension(), kWordBits))};
  for (std::size_t i = 0; i < counts.size(); ++i) set.add(types.row(i)[0], counts[i]);
  return set;
}

std::vector<Component> components_of(const ColumnTypes& columns, const Context& context) {
  const BitMatrix& types = columns.types;
  Poller poller(context);
  DisjointSets sets(types.cols());
  for (std::size_t i = 0; i < types.rows(); ++i) {
    poller.count(types.cols() / 8);
    const std::size_t first = first_one(types.row(i));
    for_each_one(types.row(i), [&](std::size_t row) { sets.join(first, row); });
  }

  std::vector<std::size_t> place(types.cols());
  std::vector<std::size_t> dimension(types.cols());
  for (std::size_t row = 0; row < types.cols(); ++row) place[row] = dimension[sets.first(row)]++;
  std::vector<Component> components(types.cols());
  for (std::uint32_t i = 0; i < types.rows(); ++i) {
    Component& component = components[sets.first(first_one(types.row(i)))];
    component.members.push_back(i), component.counts.push_back(columns.counts[i]);
  }
  for (std::size_t row = 0; row < types.cols(); ++row) {
    Component& component = components[row];
    component.types = BitMatrix(component.members.size(), dimension[row]);
    for (std::size_t i = 0; i < component.members.size(); ++i) {
      poller.count(types.cols() / 8);
      for_each_one(types.row(component.members[i]),
                   [&](std::size_t bit) { component.types.flip(i, place[bit]); });
    }
  }
  std::erase_if(components, [](const Component& component) { return component.members.empty(); });
  return components;
}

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
