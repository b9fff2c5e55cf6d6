// Hashes keys by a linear map, and looks the hashes up in a bitmap.
#include "kernels/generic/vector.hpp"

namespace lightsout::kernels::LIGHTSOUT_SET {
namespace {

using std::uint32_t;

#if defined(__AVX2__)

__m256i load_lanes(const void* source) {
  return _mm256_loadu_si256(static_cast<const __m256i*>(source));
}

// A bit for each of eight hashes. Eight loads take half as long as a gather.
Word look_up(const uint32_t* hashes, const uint32_t* words, const uint32_t* bitmap) {
  const auto word = [=](size_t i) { return static_cast<int>(bitmap[words[i]]); };
  const __m256i found =
      _mm256_setr_epi32(word(0), word(1), word(2), word(3), word(4), word(5), word(6), word(7));
  const __m256i shifts = _mm256_andnot_si256(load_lanes(hashes), _mm256_set1_epi32(31));
  return static_cast<unsigned>(_mm256_movemask_ps(__m256(_mm256_sllv_epi32(found, shifts))));
}

#else

Word look_up(const uint32_t* hashes, const uint32_t* words, const uint32_t* bitmap) {
  Word found = 0;
  for (size_t i = 8; i-- > 0;) found = 2 * found + (bitmap[words[i]] >> hashes[i] % 32 & 1);
  return found;
}

#endif

}  // namespace

#if defined(__AVX2__)

// Each nibble of 32 keys is looked up at once, for one byte of their hashes at a time.
void hash_keys(uint32_t* hashes, const uint32_t* highs, const std::uint16_t* lows, size_t count,
               const KeyHash& hash) {
  __m256i tables[4][4];
  for (size_t nibble = 0; nibble < 4; ++nibble) {
    const auto* images = reinterpret_cast<const __m128i*>(hash.by_nibble[nibble]);
    const __m128i by_byte = _mm_setr_epi8(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
    __m128i parts[4];
    for (size_t i = 0; i < 4; ++i)
      parts[i] = _mm_shuffle_epi8(_mm_loadu_si128(images + i), by_byte);
    for (size_t half = 0; half < 2; ++half) {
      const auto mix = [half](__m128i a, __m128i b) {
        return half == 0 ? _mm_unpacklo_epi32(a, b) : _mm_unpackhi_epi32(a, b);
      };
      const __m128i first = mix(parts[0], parts[1]);
      const __m128i second = mix(parts[2], parts[3]);
      tables[nibble][2 * half] = _mm256_broadcastsi128_si256(_mm_unpacklo_epi64(first, second));
      tables[nibble][2 * half + 1] = _mm256_broadcastsi128_si256(_mm_unpackhi_epi64(first, second));
    }
  }
  const __m256i low_byte = _mm256_set1_epi16(255);
  const __m256i low_nibble = _mm256_set1_epi8(15);
  for (size_t at = 0; at < count; at += 32) {
    // Unpacking works within halves of a vector, which this order makes up for.
    const __m256i a = _mm256_permute4x64_epi64(load_lanes(lows + at), 0xd8);
    const __m256i b = _mm256_permute4x64_epi64(load_lanes(lows + at + 16), 0xd8);
    const __m256i first = _mm256_packus_epi16(a & low_byte, b & low_byte);
    const __m256i second = _mm256_packus_epi16(_mm256_srli_epi16(a, 8), _mm256_srli_epi16(b, 8));
    const __m256i nibbles[4] = {first & low_nibble, _mm256_srli_epi16(first, 4) & low_nibble,
                                second & low_nibble, _mm256_srli_epi16(second, 4) & low_nibble};
    __m256i bytes[4] = {};
    for (size_t byte = 0; byte < 4; ++byte) {
      for (size_t i = 0; i < 4; ++i)
        bytes[byte] ^= _mm256_shuffle_epi8(tables[i][byte], nibbles[i]);
    }
    const auto put = [&](size_t from, __m256i lower, __m256i upper) {
      auto* target = reinterpret_cast<__m256i*>(hashes + from);
      _mm256_storeu_si256(target, _mm256_unpacklo_epi16(lower, upper) ^ load_lanes(highs + from));
      _mm256_storeu_si256(target + 1,
                          _mm256_unpackhi_epi16(lower, upper) ^ load_lanes(highs + from + 8));
    };
    put(at, _mm256_unpacklo_epi8(bytes[0], bytes[1]), _mm256_unpacklo_epi8(bytes[2], bytes[3]));
    put(at + 16, _mm256_unpackhi_epi8(bytes[0], bytes[1]),
        _mm256_unpackhi_epi8(bytes[2], bytes[3]));
  }
}

#else

void hash_keys(uint32_t* hashes, const uint32_t* highs, const std::uint16_t* lows, size_t count,
               const KeyHash& hash) {
  for (size_t at = 0; at < count; ++at) {
    uint32_t sum = highs[at];
    for (size_t i = 0; i < 4; ++i) sum ^= hash.by_nibble[i][lows[at] >> 4 * i & 15];
    hashes[at] = sum;
  }
}

#endif

// Survivors are few, so they are listed from a word of answers and not tested one by one.
size_t sift(const uint32_t* hashes, size_t count, const uint32_t* bitmap, uint32_t word_mask,
            uint32_t* survivors) {
  constexpr size_t kBatch = 256;
  uint32_t words[kBatch];
  size_t kept = 0;
  for (size_t first = 0; first < count; first += kBatch) {
    const size_t batch = min(kBatch, (count - first + 63) / 64 * 64);
    for (size_t i = 0; i < batch; ++i) words[i] = hashes[first + i] / 32 & word_mask;
    for (size_t at = 0; at < batch; at += 64) {
      Word found = 0;
      for (size_t i = 0; i < 64; i += 8)
        found |= look_up(hashes + first + at + i, words + at + i, bitmap) << i;
      if (count - first - at < 64) found &= (Word{1} << (count - first - at)) - 1;
      for (; found != 0; found &= found - 1)
        survivors[kept++] = static_cast<uint32_t>(first + at + __builtin_ctzll(found));
    }
  }
  return kept;
}

}  // namespace lightsout::kernels::LIGHTSOUT_SET
