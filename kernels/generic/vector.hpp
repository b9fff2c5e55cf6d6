// The compiler's vector of this set's width, and a line made of such vectors.
#pragma once

#if defined(__AVX512F__) || defined(__AVX2__)
#include <immintrin.h>
#endif

#include "kernels/generic/set.hpp"

namespace lightsout::kernels::LIGHTSOUT_SET {

using Vector = Word __attribute__((vector_size(LIGHTSOUT_VECTOR_BYTES), may_alias));
inline constexpr size_t kVectorWords = sizeof(Vector) / sizeof(Word);
inline constexpr size_t kLineVectors = kLineWords / kVectorWords;

inline size_t min(size_t a, size_t b) { return a < b ? a : b; }

template <class V = Vector>
V load(const Word* source) {
  V value;
  __builtin_memcpy(&value, source, sizeof value);
  return value;
}

template <class V>
void store(Word* target, V value) {
  __builtin_memcpy(target, &value, sizeof value);
}

template <class V = Vector>
V broadcast(Word word) {
  return V{} | word;
}

struct __attribute__((may_alias)) Line {
  Vector part[kLineVectors];

  Line& operator^=(const Line& other) {
    for (size_t i = 0; i < kLineVectors; ++i) part[i] ^= other.part[i];
    return *this;
  }
  friend Line operator^(Line a, const Line& b) { return a ^= b; }
};

inline Line load_line(const Word* source) {
  Line line;
  for (size_t i = 0; i < kLineVectors; ++i) line.part[i] = load(source + i * kVectorWords);
  return line;
}

inline void store_line(Word* target, const Line& line) {
  for (size_t i = 0; i < kLineVectors; ++i) store(target + i * kVectorWords, line.part[i]);
}

// These two touch only the first `words` words of a line; the rest load as zero.
#if defined(__AVX512F__)

inline __mmask8 first_words(size_t words) { return static_cast<__mmask8>((1U << words) - 1); }

inline Line load_line(const Word* source, size_t words) {
  return {{Vector(_mm512_maskz_loadu_epi64(first_words(words), source))}};
}

inline void store_line(Word* target, const Line& line, size_t words) {
  _mm512_mask_storeu_epi64(target, first_words(words), __m512i(line.part[0]));
}

#else

inline Line load_line(const Word* source, size_t words) {
  if (words == kLineWords) return load_line(source);
  Line line{};
  for (size_t i = 0; i < kLineVectors; ++i) {
    const size_t first = i * kVectorWords;
    if (first + kVectorWords <= words) {
      line.part[i] = load(source + first);
      continue;
    }
    for (size_t lane = 0; lane + 1 < kVectorWords; ++lane) {
      if (first + lane < words) line.part[i][lane] = source[first + lane];
    }
    break;
  }
  return line;
}

inline void store_line(Word* target, const Line& line, size_t words) {
  if (words == kLineWords) return store_line(target, line);
  for (size_t i = 0; i < kLineVectors; ++i) {
    const size_t first = i * kVectorWords;
    if (first + kVectorWords <= words) {
      store(target + first, line.part[i]);
      continue;
    }
    for (size_t lane = 0; lane + 1 < kVectorWords; ++lane) {
      if (first + lane < words) target[first + lane] = line.part[i][lane];
    }
    break;
  }
}

#endif

}  // namespace lightsout::kernels::LIGHTSOUT_SET
