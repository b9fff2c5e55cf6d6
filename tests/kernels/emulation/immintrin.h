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

// Older releases of SIMDe lack these two. A masked-out word is never touched.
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

#define __AVX512F__ 1
#define __PCLMUL__ 1
#ifdef EMULATE_GFNI
#define __VPCLMULQDQ__ 1
#define __AVX512VPOPCNTDQ__ 1
#endif
