// Looks a run of hashes up in bitmaps, a vector at a time where the CPU can gather. Survivors are
// listed without a branch, which would be mispredicted for each of them.
#include "kernels/generic/vector.hpp"

namespace lightsout::kernels::LIGHTSOUT_SET {
namespace {

using std::uint32_t;

uint32_t look_up(const Probe& probe, size_t i) {
  const uint32_t bit = (probe.hashes[i] ^ probe.flip) >> probe.shift;
  return probe.bitmap[bit / 32] >> bit % 32 & 1;
}

#if defined(__AVX512F__) || defined(__AVX2__)

using Lanes = uint32_t __attribute__((vector_size(LIGHTSOUT_VECTOR_BYTES)));
constexpr size_t kLanes = sizeof(Lanes) / sizeof(uint32_t);

// Each lane's answer is its top bit.
Lanes look_up_lanes(const Probe& probe, size_t i) {
  Lanes hashes;
  __builtin_memcpy(&hashes, probe.hashes + i, sizeof hashes);
  const Lanes bits = (hashes ^ probe.flip) >> probe.shift;
#if defined(__AVX512F__)
  const auto words = Lanes(_mm512_i32gather_epi32(__m512i(bits >> 5), probe.bitmap, 4));
#else
  const auto words = Lanes(
      _mm256_i32gather_epi32(reinterpret_cast<const int*>(probe.bitmap), __m256i(bits >> 5), 4));
#endif
  return words << (~bits & 31);
}

size_t list_lanes(Lanes found, uint32_t first, uint32_t* survivors) {
#if defined(__AVX512F__)
  const unsigned mask = _mm512_movepi32_mask(__m512i(found));
  const Lanes places = Lanes{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15} + first;
  const auto listed = Lanes(_mm512_maskz_compress_epi32(mask & 0xffff, __m512i(places)));
#else
  const unsigned mask = _mm256_movemask_ps(__m256(found));
  const Word places = _pext_u64(0x0706050403020100, _pdep_u64(mask, 0x0101010101010101) * 0xff);
  const Lanes listed =
      Lanes(_mm256_cvtepu8_epi32(_mm_cvtsi64_si128(static_cast<long long>(places)))) + first;
#endif
  __builtin_memcpy(survivors, &listed, sizeof listed);
  return __builtin_popcount(mask);
}

#endif

template <bool Both>
size_t sift_by(const Probe first, const Probe second, size_t count, uint32_t* survivors) {
  size_t kept = 0;
  uint32_t i = 0;
#if defined(__AVX512F__) || defined(__AVX2__)
  for (; i + kLanes <= count; i += kLanes) {
    const Lanes found = look_up_lanes(first, i) | (Both ? look_up_lanes(second, i) : Lanes{});
    kept += list_lanes(found, i, survivors + kept);
  }
#endif
  for (; i < count; ++i) {
    survivors[kept] = i;
    kept += look_up(first, i) | (Both ? look_up(second, i) : 0);
  }
  return kept;
}

}  // namespace

size_t sift(const Probe& first, const Probe* second, size_t count, uint32_t* survivors) {
  return second != nullptr ? sift_by<true>(first, *second, count, survivors)
                           : sift_by<false>(first, first, count, survivors);
}

}  // namespace lightsout::kernels::LIGHTSOUT_SET
