// Carry-less multiplication: of two words, and of the widest vector that this set has it for.
#pragma once

#if defined(__PCLMUL__)
#include <immintrin.h>
#elif defined(__ARM_FEATURE_CRYPTO)
#include <arm_neon.h>
#endif

#include "kernels/generic/vector.hpp"

namespace lightsout::kernels::LIGHTSOUT_SET {

/// A 128-bit product, low word first.
using Pair = Word __attribute__((vector_size(16)));

#if defined(__PCLMUL__)

inline Pair multiply_words(Word a, Word b) {
  return Pair(_mm_clmulepi64_si128(__m128i(Pair{a, 0}), __m128i(Pair{b, 0}), 0));
}

#elif defined(__ARM_FEATURE_CRYPTO)

inline Pair multiply_words(Word a, Word b) { return Pair(vreinterpretq_u64_p128(vmull_p64(a, b))); }

#else

// Integer products of every fifth bit: a column sums at most 13 ones, so its carries stay in the
// four bits above it.
inline Pair multiply_words(Word a, Word b) {
  constexpr Word kFifths = 0x1084210842108421;
  Pair product{};
  for (unsigned k = 0; k < 5; ++k) {
    __uint128_t sum = 0;
    for (unsigned i = 0; i < 5; ++i) {
      sum ^= __uint128_t{a & (kFifths << i)} * (b & (kFifths << ((k + 5 - i) % 5)));
    }
    product |= Pair{static_cast<Word>(sum) & (kFifths << k),
                    static_cast<Word>(sum >> 64) & (kFifths << ((k + 1) % 5))};
  }
  return product;
}

#endif

// multiply_lanes<Odd> multiplies word `Odd` of each pair in `a` by the first word of the same pair
// in `b`. shift_in moves every word up one place, and takes the top word of `below`.
// load_into_pairs puts one word first in each pair.
#if defined(__VPCLMULQDQ__) && LIGHTSOUT_VECTOR_BYTES == 64

using Pairs = Vector;
template <int Odd>
Pairs multiply_lanes(Pairs a, Pairs b) {
  return Pairs(_mm512_clmulepi64_epi128(__m512i(a), __m512i(b), Odd));
}
inline Pairs shift_in(Pairs below, Pairs v) {
  return __builtin_shufflevector(below, v, 7, 8, 9, 10, 11, 12, 13, 14);
}
inline Pairs load_into_pairs(const Word* source) {
  const auto v = load<Word __attribute__((vector_size(32)))>(source);
  return __builtin_shufflevector(v, v, 0, 0, 1, 1, 2, 2, 3, 3);
}

#elif defined(__VPCLMULQDQ__) && LIGHTSOUT_VECTOR_BYTES == 32

using Pairs = Vector;
template <int Odd>
Pairs multiply_lanes(Pairs a, Pairs b) {
  return Pairs(_mm256_clmulepi64_epi128(__m256i(a), __m256i(b), Odd));
}
inline Pairs shift_in(Pairs below, Pairs v) {
  return __builtin_shufflevector(below, v, 3, 4, 5, 6);
}
inline Pairs load_into_pairs(const Word* source) {
  return Pairs(_mm256_permute4x64_epi64(_mm256_castsi128_si256(__m128i(load<Pair>(source))), 0x50));
}

#else

using Pairs = Pair;
template <int Odd>
Pairs multiply_lanes(Pairs a, Pairs b) {
#if defined(__PCLMUL__)
  return Pairs(_mm_clmulepi64_si128(__m128i(a), __m128i(b), Odd));
#else
  return multiply_words(a[Odd], b[0]);
#endif
}
inline Pairs shift_in(Pairs below, Pairs v) { return __builtin_shufflevector(below, v, 1, 2); }
inline Pairs load_into_pairs(const Word* source) { return Pairs{*source, 0}; }

#endif

inline constexpr size_t kPairsWords = sizeof(Pairs) / sizeof(Word);

}  // namespace lightsout::kernels::LIGHTSOUT_SET
