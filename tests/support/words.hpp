// Small puzzles as machine words, for tests that try every set of presses or every state.
#pragma once

#include <vector>

#include <lightsout/gf2/bit_matrix.hpp>

namespace lightsout::test::oracle {

/// Bit i is entry i, of at most 64.
inline Word word_of(const BitVector& bits) { return bits.size() == 0 ? 0 : bits.words()[0]; }
inline BitVector bits_of(Word word, std::size_t size) { return {{&word, 1}, size}; }

/// The lights that each button toggles. Entry (light, button) says that it does.
inline std::vector<Word> flips_of(const BitMatrix& matrix) {
  std::vector<Word> flips(matrix.cols());
  for (std::size_t light = 0; light < matrix.rows(); ++light) {
    for (std::size_t button = 0; button < matrix.cols(); ++button)
      flips[button] |= matrix.get(light, button) ? Word{1} << light : 0;
  }
  return flips;
}

/// The change that each set of presses makes.
inline std::vector<Word> all_effects(const BitMatrix& matrix) {
  std::vector<Word> effects = {0};
  for (const Word flip : flips_of(matrix)) {
    for (std::size_t i = 0, count = effects.size(); i < count; ++i)
      effects.push_back(effects[i] ^ flip);
  }
  return effects;
}

}  // namespace lightsout::test::oracle
