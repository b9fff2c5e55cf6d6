// A row v of n cells stands for the polynomial sum of v_j f_j modulo f_(n+1), where adding each
// cell's two neighbours is multiplication by x. Chasing m rows from the top row p then adds
// f_(m+1)(x + 1) p to the leftover. So a board costs one modular division and two passes.
#include <lightsout/base/detail/resources.hpp>
#include <lightsout/gf2/detail/fibonacci.hpp>
#include <lightsout/gf2/detail/storage.hpp>
#include <lightsout/gf2/product.hpp>
#include <lightsout/methods/detail/engine.hpp>
#include <lightsout/methods/detail/path_basis.hpp>
#include <lightsout/methods/detail/row_chaser.hpp>

namespace lightsout::detail {
namespace {

class RowAlgebra {
 public:
  RowAlgebra(const Shape& shape, const Context& context) : cols_(shape.cols) {
    require_memory(context, 4 * static_cast<double>(cols_), "the gcd method");
    modulus_ = fibonacci(cols_).next;
    descent_ = extended_gcd(fibonacci(shape.rows, true, modulus_, context).next, modulus_, context);
  }

  const Polynomial& modulus() const { return modulus_; }
  std::uint64_t nullity() const { return descent_.gcd.degree(); }

  std::optional<BitVector> top_row_for(const Polynomial& leftover) const {
    const auto [quotient, remainder] = divide(leftover, descent_.gcd);
    if (!remainder.is_zero()) return std::nullopt;
    return row(quotient * descent_.cofactor % modulus_);
  }

  // The quiet patterns' top rows are this one times 1, x, x^2, ..., or times 1, x + 1, ...
  BitVector first_quiet_row() const { return row(modulus_ / descent_.gcd); }

 private:
  BitVector row(const Polynomial& p) const { return path_row(p, cols_); }

  std::size_t cols_;
  Polynomial modulus_;
  ModularGcd descent_;
};

BitVector times_x_plus_one(const BitVector& row) {
  RowChaser chaser(row);
  chaser.advance();
  return chaser.presses_vector();
}

class GcdEngine final : public Engine {
 public:
  // The polynomials' cost goes with the square of the width, so a very wide board is turned.
  GcdEngine(const Shape& shape, const Context& context)
      : turned_(shape.cols > 1 << 17 && shape.cols / 8 > shape.rows),
        algebra_(turned_ ? Shape{shape.cols, shape.rows} : shape, context) {
    if (!turned_) return;
    // Turned, each column takes at least a word.
    const auto rows = static_cast<double>(shape.rows);
    const auto cols = static_cast<double>(shape.cols);
    require_memory(context, matrix_bytes(rows, cols) + matrix_bytes(cols, rows),
                   "turning the board on its side");
  }

  std::uint64_t nullity() const override { return algebra_.nullity(); }

  void solve(std::span<Answer> answers, const Context& context) const override {
    for (Answer& answer : answers) {
      Board& board = answer.board;
      if (turned_) board = transpose(board);
      const BitVector leftover =
          chase_leftover(board, BitVector(board.cols()), stage(context, 0, 0.4));
      const std::optional<BitVector> top_row =
          algebra_.top_row_for(path_polynomial(leftover.words()));
      answer.solvable = top_row.has_value();
      if (top_row) {
        chase_in_place(board, *top_row, stage(context, 0.4, 1));
      } else {
        write_witness(board, leftover);
      }
      if (turned_) board = transpose(board);
    }
  }

 private:
  // The matrix is symmetric, so the witnesses are quiet patterns. Presses do not change the
  // parity on one, so it is enough that its bottom row meets the leftover an odd number of times.
  void write_witness(Board& board, const BitVector& leftover) const {
    BitVector bottom = algebra_.first_quiet_row();
    while (!dot(bottom, leftover)) bottom = times_x_plus_one(bottom);
    RowChaser chaser(bottom);
    for (std::size_t row = board.rows(); row-- > 0; chaser.advance()) {
      std::ranges::copy(chaser.presses(), board.row(row).begin());
    }
  }

  bool turned_;
  RowAlgebra algebra_;
};

}  // namespace

std::unique_ptr<Engine> gcd_engine(const Puzzle& puzzle, const Context& context) {
  return std::make_unique<GcdEngine>(puzzle.grid()->shape, context);
}

BitMatrix gcd_patterns(const Puzzle& puzzle, const Context& context) {
  const Shape shape = Layout::of_buttons(puzzle).shape();
  const RowAlgebra algebra(shape, context);
  const std::size_t cells = shape.rows * shape.cols;
  require_memory(context,
                 matrix_bytes(static_cast<double>(algebra.nullity()), static_cast<double>(cells)),
                 "the basis of quiet patterns");
  BitMatrix basis(algebra.nullity(), cells);
  if (basis.rows() == 0) return basis;
  BitVector top_row = algebra.first_quiet_row();
  for (std::size_t i = 0; i < basis.rows(); ++i, top_row = times_x_plus_one(top_row)) {
    report_progress(context, static_cast<double>(i) / static_cast<double>(basis.rows()));
    RowChaser chaser(top_row);
    for (std::size_t row = 0; row < shape.rows; ++row, chaser.advance()) {
      add_bits(basis.row(i), row * shape.cols, chaser.presses(), 0, shape.cols);
    }
  }
  return basis;
}

// Row i leaves f_i(y) times itself, counting up from the bottom, where y = x + 1. And
// y (f_1 + ... + f_m) = f_m + f_(m+1) + 1.
BitVector gcd_top_row(const Shape& shape, const Context& context) {
  const RowAlgebra algebra(shape, stage(context, 0, 0.9));
  const Polynomial y = Polynomial::from_exponents({1, 0});
  const auto f = fibonacci(shape.rows, true, y * algebra.modulus(), stage(context, 0.9, 1));
  const Polynomial all_rows = (f.current + f.next + Polynomial::from_exponents({0})) / y;
  const Polynomial leftover = all_rows * path_polynomial(BitVector(shape.cols, true).words());
  // The diagonal of a symmetric matrix is always in its image.
  return algebra.top_row_for(leftover % algebra.modulus()).value();
}

}  // namespace lightsout::detail
