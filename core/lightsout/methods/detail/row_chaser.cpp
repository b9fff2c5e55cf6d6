#include <lightsout/base/detail/resources.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/methods/detail/row_chaser.hpp>

#include "kernels/dispatch.hpp"

namespace lightsout::detail {
namespace {

void report_row(const Context& context, std::size_t row, const Board& board) {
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

BitVector chase_leftover(const Board& lights, const BitVector& top_row, const Context& context) {
  RowChaser chaser(top_row);
  for (std::size_t row = 0; row < lights.rows(); ++row) {
    chaser.advance(lights.row(row));
    report_row(context, row, lights);
  }
  return chaser.presses_vector();
}

BitVector chase_in_place(Board& board, const BitVector& top_row, const Context& context) {
  RowChaser chaser(top_row);
  for (std::size_t row = 0; row < board.rows(); ++row) {
    chaser.advance_over(board.row(row));
    report_row(context, row, board);
  }
  return chaser.presses_vector();
}

}  // namespace lightsout::detail
