// Builds a fully reduced basis one word at a time. Because it is fully reduced, a new word's own
// pivot bits say which basis words to add to it, so no addition waits for another.
#include "kernels/generic/vector.hpp"

namespace lightsout::kernels::LIGHTSOUT_SET {

void find_pivots(const Word* column, size_t stride, size_t rows, unsigned limit,
                 WordPivots& pivots) {
  Word basis[64] = {};
  Word combination[64] = {};
  Word columns = 0;
  unsigned found = 0;
  for (size_t row = 0; row < rows && found < limit; ++row) {
    Word word = column[row * stride];
    Word used = 0;
    for (Word hits = word & columns; hits != 0; hits &= hits - 1) {
      word ^= basis[__builtin_ctzll(hits)];
      used ^= combination[__builtin_ctzll(hits)];
    }
    if (word == 0) continue;

    // Only basis words with a lower pivot can hold the new pivot's bit.
    const size_t pivot = __builtin_ctzll(word);
    used |= Word{1} << pivot;
    for (size_t i = 0; i < pivot; i += kVectorWords) {
      const Vector holds = -((load(basis + i) >> pivot) & 1);
      store(basis + i, load(basis + i) ^ (holds & word));
      store(combination + i, load(combination + i) ^ (holds & used));
    }
    basis[pivot] = word;
    combination[pivot] = used;
    pivots.source[pivot] = row;
    columns |= Word{1} << pivot;
    ++found;
  }
  pivots.columns = columns;
  __builtin_memcpy(pivots.basis, basis, sizeof basis);
  __builtin_memcpy(pivots.combination, combination, sizeof combination);
}

}  // namespace lightsout::kernels::LIGHTSOUT_SET
