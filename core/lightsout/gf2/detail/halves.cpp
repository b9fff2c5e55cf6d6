#include <lightsout/gf2/detail/halves.hpp>

namespace lightsout::detail {
namespace {

// Bits 0, 2, 4, ... of the word, as its lower half.
Word even_bits(Word word) {
  word &= 0x5555555555555555;
  word = (word | word >> 1) & 0x3333333333333333;
  word = (word | word >> 2) & 0x0f0f0f0f0f0f0f0f;
  word = (word | word >> 4) & 0x00ff00ff00ff00ff;
  word = (word | word >> 8) & 0x0000ffff0000ffff;
  return (word | word >> 16) & 0x00000000ffffffff;
}

}  // namespace

Halves halves_of(const Polynomial& p) {
  const std::span<const Word> words = p.words();
  std::vector<Word> even((words.size() + 1) / 2);
  std::vector<Word> odd(even.size());
  for (std::size_t i = 0; i < words.size(); ++i) {
    even[i / 2] |= even_bits(words[i]) << (i % 2 * 32);
    odd[i / 2] |= even_bits(words[i] >> 1) << (i % 2 * 32);
  }
  return {Polynomial(std::move(even)), Polynomial(std::move(odd))};
}

}  // namespace lightsout::detail
