// Long polynomials times single words. The products of a vector's even words land on its own
// words; those of its odd words land one word higher, and spill into the next vector.
#include "kernels/generic/carryless.hpp"

namespace lightsout::kernels::LIGHTSOUT_SET {

void add_multiple(Word* target, const Word* source, size_t words, Word factor) {
  const auto factors = broadcast<Pairs>(factor);
  Pairs below{};
  size_t i = 0;
  for (; i + kPairsWords <= words; i += kPairsWords) {
    const auto v = load<Pairs>(source + i);
    const Pairs odd = multiply_lanes<1>(v, factors);
    store(target + i,
          load<Pairs>(target + i) ^ multiply_lanes<0>(v, factors) ^ shift_in(below, odd));
    below = odd;
  }
  Word spill = below[kPairsWords - 1];
  for (; i < words; ++i) {
    const Pair product = multiply_words(source[i], factor);
    target[i] ^= product[0] ^ spill;
    spill = product[1];
  }
  target[words] ^= spill;
}

void square(Word* target, const Word* source, size_t words) {
  size_t i = 0;
  for (; i + kPairsWords / 2 <= words; i += kPairsWords / 2) {
    const Pairs spread = load_into_pairs(source + i);
    store(target + 2 * i, multiply_lanes<0>(spread, spread));
  }
  for (; i < words; ++i) store(target + 2 * i, multiply_words(source[i], source[i]));
}

void reduce(Word* target, const Word* wide, size_t degree, Word tail) {
  const size_t top = degree / 64;
  const size_t shift = degree % 64;
  const auto tails = broadcast<Pairs>(tail);
  Pairs below{};
  for (size_t i = 0; i <= top + 1; i += kPairsWords) {
    const Word* from = wide + top + i;
    const Pairs high = load<Pairs>(from) >> shift | load<Pairs>(from + 1) << 1 << (63 - shift);
    const Pairs odd = multiply_lanes<1>(high, tails);
    store(target + i,
          load<Pairs>(wide + i) ^ multiply_lanes<0>(high, tails) ^ shift_in(below, odd));
    below = odd;
  }

  // The product with the tail passes x^degree by a few bits, which are folded back in turn.
  const Word low_mask = (Word{1} << shift) - 1;
  Word excess = (target[top] ^ wide[top]) >> shift | (target[top + 1] ^ wide[top + 1])
                                                         << 1 << (63 - shift);
  target[top] &= low_mask;
  while (excess != 0) {
    const Word folded = multiply_words(excess, tail)[0];
    excess = top == 0 ? folded >> shift : 0;
    target[0] ^= top == 0 ? folded & low_mask : folded;
  }
}

void map_pair(Word* a, Word* b, size_t words, const PairMap& map) {
  const auto aa = broadcast<Pairs>(map.aa);
  const auto ab = broadcast<Pairs>(map.ab);
  const auto ba = broadcast<Pairs>(map.ba);
  const auto bb = broadcast<Pairs>(map.bb);
  Pairs a_below{};
  Pairs b_below{};
  size_t i = 0;
  for (; i + kPairsWords <= words; i += kPairsWords) {
    const auto x = load<Pairs>(a + i);
    const auto y = load<Pairs>(b + i);
    const Pairs a_odd = multiply_lanes<1>(x, aa) ^ multiply_lanes<1>(y, ab);
    const Pairs b_odd = multiply_lanes<1>(x, ba) ^ multiply_lanes<1>(y, bb);
    store(a + i, multiply_lanes<0>(x, aa) ^ multiply_lanes<0>(y, ab) ^ shift_in(a_below, a_odd));
    store(b + i, multiply_lanes<0>(x, ba) ^ multiply_lanes<0>(y, bb) ^ shift_in(b_below, b_odd));
    a_below = a_odd;
    b_below = b_odd;
  }
  Word a_spill = a_below[kPairsWords - 1];
  Word b_spill = b_below[kPairsWords - 1];
  for (; i < words; ++i) {
    const Pair x = multiply_words(a[i], aa[0]) ^ multiply_words(b[i], ab[0]);
    const Pair y = multiply_words(a[i], ba[0]) ^ multiply_words(b[i], bb[0]);
    a[i] = x[0] ^ a_spill;
    b[i] = y[0] ^ b_spill;
    a_spill = x[1];
    b_spill = y[1];
  }
}

}  // namespace lightsout::kernels::LIGHTSOUT_SET
