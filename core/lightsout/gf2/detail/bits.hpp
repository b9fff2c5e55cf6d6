// Ranges of bits that need not start on a word.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>

#include <lightsout/gf2/bit_matrix.hpp>

#include "kernels/kernels.hpp"

namespace lightsout::detail {

inline std::uint64_t odd_part(std::uint64_t n) { return n >> __builtin_ctzll(n); }

/// The lowest `count` bits, for `count` up to 64.
constexpr Word low_bits(std::size_t count) {
  return count >= kWordBits ? ~Word{0} : (Word{1} << count) - 1;
}

constexpr std::size_t divide_up(std::size_t count, std::size_t unit) {
  return (count + unit - 1) / unit;
}

constexpr Word reverse_each_byte(Word w) {
  w = (w & 0x5555555555555555) << 1 | (w >> 1 & 0x5555555555555555);
  w = (w & 0x3333333333333333) << 2 | (w >> 2 & 0x3333333333333333);
  return (w & 0x0f0f0f0f0f0f0f0f) << 4 | (w >> 4 & 0x0f0f0f0f0f0f0f0f);
}

/// The 64 bits from `first` on; zero past the end.
inline Word bits_at(std::span<const Word> words, std::size_t first) {
  const std::size_t at = first / kWordBits;
  const std::size_t shift = first % kWordBits;
  const Word low = at < words.size() ? words[at] >> shift : 0;
  return shift != 0 && at + 1 < words.size() ? low | words[at + 1] << (kWordBits - shift) : low;
}

/// Adds `count` bits of `source`, from `from` on, to `target`, from `to` on.
inline void add_bits(std::span<Word> target, std::size_t to, std::span<const Word> source,
                     std::size_t from, std::size_t count) {
  while (count > 0) {
    const std::size_t step = std::min(count, kWordBits - to % kWordBits);
    target[to / kWordBits] ^= (bits_at(source, from) & low_bits(step)) << (to % kWordBits);
    to += step;
    from += step;
    count -= step;
  }
}

template <class Visit>
void for_each_one(Word word, Visit visit) {
  for (; word != 0; word &= word - 1) visit(static_cast<std::size_t>(std::countr_zero(word)));
}

template <class Visit>
void for_each_one(std::span<const Word> words, Visit visit) {
  for (std::size_t at = 0; at < words.size(); ++at) {
    for_each_one(words[at], [&](std::size_t bit) { visit(at * kWordBits + bit); });
  }
}

/// The position of the last one, plus 1; or 0.
inline std::size_t bit_length(std::span<const Word> words) {
  std::size_t count = words.size();
  while (count > 0 && words[count - 1] == 0) --count;
  return count == 0 ? 0 : count * kWordBits - std::countl_zero(words[count - 1]);
}

/// There must be one.
inline std::size_t first_one(std::span<const Word> words) {
  std::size_t at = 0;
  while (words[at] == 0) ++at;
  return at * kWordBits + std::countr_zero(words[at]);
}

/// Of the ones that two rows of equal length both have.
inline bool shared_parity(std::span<const Word> a, std::span<const Word> b) {
  Word shared = 0;
  for (std::size_t i = 0; i < a.size(); ++i) shared ^= a[i] & b[i];
  return __builtin_parityll(shared) != 0;
}

inline bool all_zero(std::span<const Word> words) {
  Word any = 0;
  for (const Word word : words) any |= word;
  return any == 0;
}

// How a matrix lies in memory, for the code that allocates one and the code that foresees its size.

inline constexpr std::size_t kHugePageBytes = 2 << 20;

/// Reads that leap across a large block miss the TLB less on huge pages.
void prefer_huge_pages(void* block, std::size_t bytes);

/// Long rows take an odd number of whole lines, so that a column spreads over all cache sets.
constexpr std::size_t stride_for(std::size_t row_words) {
  if (row_words < 8 * kernels::kLineWords) return row_words;
  return (divide_up(row_words, kernels::kLineWords) | 1) * kernels::kLineWords;
}

inline double matrix_bytes(double rows, double cols) {
  const double words = std::ceil(cols / kWordBits);
  const bool countable = words < 1e18;
  return rows * sizeof(Word) *
         (countable ? static_cast<double>(stride_for(static_cast<std::size_t>(words))) : words);
}

}  // namespace lightsout::detail
