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
  for (size_t i = 0; i < words; ++i) store(target + 2 * i, multiply_words(source[i], source[i]));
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
