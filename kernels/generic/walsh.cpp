// The Walsh-Hadamard transform of a sparse function, three levels to a pass over the table.
#include "kernels/generic/vector.hpp"

namespace lightsout::kernels::LIGHTSOUT_SET {
namespace {

using Narrow = std::int16_t __attribute__((vector_size(LIGHTSOUT_VECTOR_BYTES), may_alias));
using Wide = std::int32_t __attribute__((vector_size(LIGHTSOUT_VECTOR_BYTES), may_alias));

template <class V>
V larger(V a, V b) {
  return a > b ? a : b;
}

// The butterflies of the strides from `Stride` up to, but not including, `End`.
template <size_t Stride, size_t End, class V, size_t Count>
[[gnu::always_inline]] inline void butterflies(V (&v)[Count]) {
  if constexpr (Stride < End) {
#pragma GCC unroll 16
    for (size_t i = 0; i < Count; ++i) {
      if ((i & Stride) != 0) continue;
      const V difference = v[i] - v[i + Stride];
      v[i] += v[i + Stride];
      v[i + Stride] = difference;
    }
    butterflies<2 * Stride, End>(v);
  }
}

// The highest levels of Count * stride entries.
template <size_t Count, class V>
[[gnu::always_inline]] inline void transform_pass(V* table, size_t stride) {
  for (V* at = table; at < table + stride; ++at) {
    V v[Count];
    for (size_t i = 0; i < Count; ++i) v[i] = at[i * stride];
    butterflies<1, Count>(v);
    for (size_t i = 0; i < Count; ++i) at[i * stride] = v[i];
  }
}

template <class V>
bool reaches(V values, V least) {
  const auto lanes = Vector(values >= least);
#if defined(__AVX2__) && LIGHTSOUT_VECTOR_BYTES == 32
  return _mm256_movemask_epi8(__m256i(lanes)) != 0;
#else
  Word any = 0;
  for (size_t i = 0; i < kVectorWords; ++i) any |= lanes[i];
  return any != 0;
#endif
}

// Lane by lane, the greatest result of the lowest three levels over `Groups` runs of eight.
// The last level needs no butterfly: the larger of a + b and a - b is a + |b|.
template <size_t Groups, class V>
[[gnu::always_inline]] inline V greatest_after_lowest_levels(const V* at) {
  V best{};
#pragma GCC unroll 8
  for (size_t group = 0; group < Groups; ++group, at += 8) {
    V v[8];
    for (size_t i = 0; i < 8; ++i) v[i] = at[i];
    butterflies<1, 4>(v);
    for (size_t i = 0; i < 4; ++i) v[i] += v[i + 4] < 0 ? -v[i + 4] : v[i + 4];
    const V greatest = larger(larger(v[0], v[1]), larger(v[2], v[3]));
    best = group == 0 ? greatest : larger(best, greatest);
  }
  return best;
}

template <class V>
struct Hits {
  V least;
  std::uint32_t* places;
  V* values;
  size_t count = 0;
};

template <class V>
void keep_hits(V* table, size_t first, size_t length, Hits<V>& hits) {
  for (size_t group = first; group < first + length; group += 8) {
    if (!reaches(greatest_after_lowest_levels<1>(table + group), hits.least)) continue;
    transform_pass<8>(table + group, 1);
    for (size_t i = group; i < group + 8; ++i) {
      hits.places[hits.count] = static_cast<std::uint32_t>(i);
      hits.values[hits.count] = table[i];
      hits.count += reaches(table[i], hits.least) ? 1 : 0;
    }
  }
}

// Transforms `length` entries, the highest levels first, so that each part is finished, and cleared
// for the next block, while it is in cache. The lowest levels are stored only where they are
// wanted.
template <class V>
void transform(V* table, size_t first, size_t length, Hits<V>& hits) {
  V* at = table + first;
  if (length > 64) {
    const size_t parts = min(8, length / 64);
    if (parts == 2) transform_pass<2>(at, length / 2);
    if (parts == 4) transform_pass<4>(at, length / 4);
    if (parts == 8) transform_pass<8>(at, length / 8);
    for (size_t end = first + length; first < end; first += length / parts)
      transform(table, first, length / parts, hits);
    return;
  }
  if (length == 16) transform_pass<2>(at, 8);
  if (length == 32) transform_pass<4>(at, 8);
  if (length == 64) transform_pass<8>(at, 8);
  if (length < 64 || reaches(greatest_after_lowest_levels<8>(at), hits.least))
    keep_hits(table, first, length, hits);
  for (V* group = at; group < at + length; group += 8) {
#pragma GCC unroll 8
    for (size_t i = 0; i < 8; ++i) {
      group[i] = V{};
      // Keeps these as vector stores: the string instruction that would replace them is slower.
      asm volatile("" ::: "memory");
    }
  }
}

template <class V, class Lane>
size_t run_block(const WalshBlock& given, std::uint32_t* places) {
  const WalshBlock block = given;  // A copy, which stores to the table cannot alias.
#pragma GCC unroll 4
  for (size_t term = 0; term < block.terms; ++term) {
    *reinterpret_cast<V*>(static_cast<char*>(block.table) + block.slots[term]) +=
        *reinterpret_cast<const V*>(static_cast<const char*>(block.patterns) + block.addends[term]);
  }
  Hits<V> hits{V{} + static_cast<Lane>(block.least), places, static_cast<V*>(block.kept)};
  transform<V>(static_cast<V*>(block.table), 0, size_t{1} << block.levels, hits);
  return hits.count;
}

}  // namespace

size_t walsh_block(const WalshBlock& block, std::uint32_t* hits) {
  return block.wide ? run_block<Wide, std::int32_t>(block, hits)
                    : run_block<Narrow, std::int16_t>(block, hits);
}

}  // namespace lightsout::kernels::LIGHTSOUT_SET
