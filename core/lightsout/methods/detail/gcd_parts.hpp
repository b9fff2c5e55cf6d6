// The parts of solving the plus rule by polynomials.
#pragma once

#include <lightsout/gf2/bit_matrix.hpp>
#include <lightsout/gf2/polynomial.hpp>
#include <lightsout/puzzle/game.hpp>

#include "kernels/kernels.hpp"

namespace lightsout::detail {

// A row v of n cells along a path stands for the polynomial sum of v_j f_j, for j from 1. Modulo
// f_(n+1), adding each cell's two neighbours is then multiplication by x.

Polynomial path_polynomial(std::span<const Word> row);

/// The degree is below `cells`.
BitVector path_row(const Polynomial& polynomial, std::size_t cells);

/// Chases the plus grid a row at a time, holding two rows of presses.
class RowChaser {
 public:
  explicit RowChaser(const BitVector& top_row);

  /// The presses in the current row. Past the last row, they are the lights left on in it.
  std::span<const Word> presses() const { return {current_.data() + kMargin, words_}; }
  BitVector presses_vector() const { return {presses(), cols_}; }

  /// Moves down a row, given the lights of the current one; none if the span is empty.
  void advance(std::span<const Word> lights = {}) { step(lights, nullptr); }
  /// The same, and replaces the lights by their row's presses.
  void advance_over(std::span<Word> lights) { step(lights, lights.data()); }

 private:
  static constexpr std::size_t kMargin = kernels::kLineWords;

  void step(std::span<const Word> lights, Word* copy);

  std::size_t cols_;
  std::size_t words_;
  // Each is one aligned row, with a margin of zeros on either side.
  BitMatrix above_;
  BitMatrix current_;
  std::vector<Word> dark_;
};

/// The lights that chasing from `top_row` leaves on in the bottom row.
BitVector chase_leftover(const BitMatrix& lights, const BitVector& top_row,
                         const Context& context = {});

/// The same, and replaces the lights by the presses.
BitVector chase_in_place(BitMatrix& board, const BitVector& top_row, const Context& context = {});

}  // namespace lightsout::detail
