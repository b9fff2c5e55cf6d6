// Stands in for the compiler's header: SIMDe's plain C versions of the intrinsics, and the macros
// that make the kernels take their AVX-512 paths.
#pragma once

#define SIMDE_NO_NATIVE
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512/permutexvar.h>
#include <simde/x86/avx512/popcnt.h>
#include <simde/x86/clmul.h>
#include <simde/x86/gfni.h>

#define __mmask8 simde__mmask8

// Older releases of SIMDe lack these. A masked-out word is never touched.
#undef _mm512_i32gather_epi32
#undef _mm512_movepi32_mask
#undef _mm512_maskz_compress_epi32
#undef _mm512_maskz_loadu_epi64
#undef _mm512_mask_storeu_epi64

static inline __m512i _mm512_maskz_loadu_epi64(__mmask8 mask, const void* source) {
  __m512i value = {};
  for (int i = 0; i < 8; ++i) {
    if (mask >> i & 1) value[i] = static_cast<const uint64_t*>(source)[i];
  }
  return value;
}

static inline void _mm512_mask_storeu_epi64(void* target, __mmask8 mask, __m512i value) {
  for (int i = 0; i < 8; ++i) {
    if (mask >> i & 1) static_cast<uint64_t*>(target)[i] = value[i];
  }
}

using EmulatedLanes = int32_t __attribute__((vector_size(64)));

static inline __m512i _mm512_i32gather_epi32(__m512i places, const void* base, int scale) {
  EmulatedLanes lanes = EmulatedLanes(places);
  for (int i = 0; i < 16; ++i) lanes[i] = static_cast<const int32_t*>(base)[lanes[i] * (scale / 4)];
  return __m512i(lanes);
}

static inline uint16_t _mm512_movepi32_mask(__m512i value) {
  unsigned mask = 0;
  for (int i = 0; i < 16; ++i) mask |= unsigned{EmulatedLanes(value)[i] < 0} << i;
  return static_cast<uint16_t>(mask);
}

static inline __m512i _mm512_maskz_compress_epi32(uint16_t mask, __m512i value) {
  EmulatedLanes lanes = {};
  for (int i = 0, kept = 0; i < 16; ++i) {
    if (mask >> i & 1) lanes[kept++] = EmulatedLanes(value)[i];
  }
  return __m512i(lanes);
}

#define __AVX512F__ 1
#define __PCLMUL__ 1
#ifdef EMULATE_GFNI
#define __VPCLMULQDQ__ 1
#define __AVX512VPOPCNTDQ__ 1
#endif
