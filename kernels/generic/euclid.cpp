// Lehmer's idea for polynomials: run Euclid's algorithm on leading words alone, and hand back the
// steps as one matrix. Any steps are invertible, so they keep the gcd whatever the lower words are.
#include "kernels/generic/carryless.hpp"

namespace lightsout::kernels::LIGHTSOUT_SET {
namespace {

// Reduces until one word has lost its top half. The cofactors then have degree at most 31, so each
// row of the matrix packs into one word, and the lower words cannot have reached a leading term.
PairMap half_steps(Word a, Word b) {
  Word a_row = 1;
  Word b_row = Word{1} << 32;
  while ((a >> 32) != 0 && (b >> 32) != 0) {
    // The order is unpredictable, so it is settled without a branch.
    const Word swap = -static_cast<Word>(a < b);
    const Word words_differ = (a ^ b) & swap;
    const Word rows_differ = (a_row ^ b_row) & swap;
    const int gap = __builtin_clzll(b) - __builtin_clzll(a);
    const int shift = gap < 0 ? -gap : gap;
    b ^= words_differ;
    b_row ^= rows_differ;
    a ^= words_differ ^ (b << shift);
    a_row ^= rows_differ ^ (b_row << shift);
  }
  constexpr Word kLow = 0xffffffff;
  return {a_row & kLow, a_row >> 32, b_row & kLow, b_row >> 32};
}

// u a + v b, modulo x^128.
__uint128_t combine(Word u, const Word* a, Word v, const Word* b) {
  const Pair low = multiply_words(u, a[0]) ^ multiply_words(v, b[0]);
  const Pair high = multiply_words(u, a[1]) ^ multiply_words(v, b[1]);
  return __uint128_t{low[1] ^ high[0]} << 64 | low[0];
}

Word dot(Word a, Word b, Word c, Word d) {
  return (multiply_words(a, b) ^ multiply_words(c, d))[0];
}

}  // namespace

PairMap euclid_steps(const Word* a_top, const Word* b_top) {
  const PairMap first = half_steps(a_top[1], b_top[1]);
  const __uint128_t a = combine(first.aa, a_top, first.ab, b_top);
  const __uint128_t b = combine(first.ba, a_top, first.bb, b_top);
  // One of the two still has degree 96 or more, so the next 64 coefficients are all exact.
  const auto high = static_cast<Word>((a | b) >> 64);
  if (high == 0) return first;
  const int shift = 64 - __builtin_clzll(high);
  const PairMap second = half_steps(static_cast<Word>(a >> shift), static_cast<Word>(b >> shift));
  return {
      dot(second.aa, first.aa, second.ab, first.ba), dot(second.aa, first.ab, second.ab, first.bb),
      dot(second.ba, first.aa, second.bb, first.ba), dot(second.ba, first.ab, second.bb, first.bb)};
}

}  // namespace lightsout::kernels::LIGHTSOUT_SET
