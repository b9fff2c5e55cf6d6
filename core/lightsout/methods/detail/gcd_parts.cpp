#include <array>
#include <utility>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/methods/detail/gcd_parts.hpp>

#include "kernels/dispatch.hpp"

namespace lightsout::detail {

// For N a power of two, f_(N+j) = x^N f_j + f_(N-j). So the upper half of a block of 2N cells folds
// onto the lower half, and then each half is converted alike. The last cell of a block, whose image
// would be f_0, adds nothing. A fold undoes itself.

namespace {

// The lower half of each block of 2^(level + 1) bits.
constexpr Word lower_halves(int level) { return ~Word{0} / ((Word{1} << (1 << level)) + 1); }

template <int Level>
Word reverse_blocks(Word word) {
  if constexpr (Level > 0) word = reverse_blocks<Level - 1>(word);
  constexpr Word kLower = lower_halves(Level);
  return (word & kLower) << (1 << Level) | (word >> (1 << Level) & kLower);
}

template <int Level>
void fold_within_words(std::span<Word> words) {
  constexpr Word kFolded = ~lower_halves(Level) & ~lower_halves(Level) >> 1;
  for (Word& word : words) word ^= reverse_blocks<Level>(word & kFolded) >> 1;
}

void fold_words(std::span<Word> words, std::size_t half) {
  for (std::size_t middle = half; middle < words.size(); middle += 2 * half) {
    const std::size_t count = std::min(half, words.size() - middle);
    for (std::size_t j = 0; j < count; ++j) {
      const Word reversed = __builtin_bswap64(reverse_each_byte(words[middle + j]));
      words[middle - 1 - j] ^= reversed >> 1;
      if (j + 1 < half) words[middle - 2 - j] ^= reversed << (kWordBits - 1);
    }
  }
}

constexpr std::array kFoldsWithinWords = {fold_within_words<1>, fold_within_words<2>,
                                          fold_within_words<3>, fold_within_words<4>,
                                          fold_within_words<5>};

}  // namespace

Polynomial path_polynomial(std::span<const Word> row) {
  std::vector<Word> words(row.begin(), row.end());
  for (std::size_t half = std::bit_floor(words.size()); half > 0; half /= 2)
    fold_words(words, half);
  for (std::size_t i = kFoldsWithinWords.size(); i-- > 0;) kFoldsWithinWords[i](words);
  return Polynomial(std::move(words));
}

BitVector path_row(const Polynomial& polynomial, std::size_t cells) {
  BitVector row(cells);
  const std::span<Word> words = row.words();
  std::ranges::copy(polynomial.words(), words.begin());
  for (const auto fold : kFoldsWithinWords) fold(words);
  for (std::size_t half = 1; half < words.size(); half *= 2) fold_words(words, half);
  return row;
}

namespace {

void report_row(const Context& context, std::size_t row, const BitMatrix& board) {
  if (row % 4096 == 4095) {
    report_progress(context, static_cast<double>(row) / static_cast<double>(board.rows()));
  }
}

}  // namespace

RowChaser::RowChaser(const BitVector& top_row)
    : cols_(top_row.size()),
      words_(words_for(cols_)),
      above_(1, (words_ + 2 * kMargin) * kWordBits),
      current_(above_) {
  std::copy_n(top_row.words().begin(), words_, current_.data() + kMargin);
}

void RowChaser::step(std::span<const Word> lights, Word* copy) {
  if (lights.empty()) dark_.resize(words_);
  Word* next = above_.data() + kMargin;
  kernels::active().chase_row(next, current_.data() + kMargin,
                              lights.empty() ? dark_.data() : lights.data(), copy, words_);
  next[words_ - 1] &= low_bits((cols_ - 1) % kWordBits + 1);
  std::swap(above_, current_);
}

BitVector chase_leftover(const BitMatrix& lights, const BitVector& top_row,
                         const Context& context) {
  RowChaser chaser(top_row);
  for (std::size_t row = 0; row < lights.rows(); ++row) {
    chaser.advance(lights.row(row));
    report_row(context, row, lights);
  }
  return chaser.presses_vector();
}

BitVector chase_in_place(BitMatrix& board, const BitVector& top_row, const Context& context) {
  RowChaser chaser(top_row);
  for (std::size_t row = 0; row < board.rows(); ++row) {
    chaser.advance_over(board.row(row));
    report_row(context, row, board);
  }
  return chaser.presses_vector();
}

}  // namespace lightsout::detail
