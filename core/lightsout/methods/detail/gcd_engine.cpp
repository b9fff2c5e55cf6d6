// A row v of n cells stands for the polynomial sum of v_j f_j modulo f_(n+1), where adding each
// cell's two neighbours is multiplication by x. Chasing m rows from the top row p then adds
// f_(m+1)(x + 1) p to the leftover. So a board costs one modular division and two passes.
#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/detail/seam.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/gf2/detail/polynomials.hpp>
#include <lightsout/gf2/linear.hpp>
#include <lightsout/methods/detail/band.hpp>
#include <lightsout/methods/detail/engine.hpp>
#include <lightsout/methods/detail/gcd_parts.hpp>
#include <lightsout/puzzle/geometry.hpp>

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
      BitMatrix& board = answer.board;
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
  void write_witness(BitMatrix& board, const BitVector& leftover) const {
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

// The plus rule's nullity by polynomials. docs/algorithms.md has the statements used here.

namespace {

// a(y) + x b(y), where y = x^2 + x. Putting x + 1 for x leaves y as it is.
struct OverY {
  Polynomial a;
  Polynomial b;

  friend OverY operator+(const OverY& p, const OverY& q) { return {p.a + q.a, p.b + q.b}; }
  friend OverY square(const OverY& p) {
    Polynomial b_squared = square(p.b);
    Polynomial rest = square(p.a) + (b_squared << 1);
    return {std::move(rest), std::move(b_squared)};
  }
};

// deg gcd(f_k(x), f_k(x + 1)), which is the nullity of the square grid of side k - 1.
std::uint64_t square_nullity(std::uint64_t k, const Context& context) {
  const std::uint64_t odd = odd_part(k);
  const auto [low, high] = by_doubling(
      odd / 2, OverY{Polynomial::from_exponents({0}), {}},
      [](const OverY& p) {
        return OverY{p.b << 1, p.a + p.b};
      },
      [](OverY p) { return p; });
  // f_odd is the square of this root, and a degree in y is two in x.
  const OverY root = low + high;
  const std::uint64_t odd_nullity = 4 * gcd(root.a, root.b, context).degree();
  const std::uint64_t twos = k / odd;
  return twos * odd_nullity + (odd % 3 == 0 ? 2 * twos - 2 : 0);
}

// The invariant factors of an axis's adjacency matrix, at x or x + 1, modulo `modulus`.
std::vector<Polynomial> axis_factors(std::span<const Word> cells, bool ring, bool shifted,
                                     const Polynomial& modulus, const Context& context) {
  if (!ring) return {fibonacci(cells, shifted, modulus, context).next};
  std::vector<Word> half(cells.size());
  add_bits(half, 0, cells, 1, cells.size() * kWordBits - 1);
  const FibonacciPair f = fibonacci(half, shifted, modulus, context);
  const auto times_x = [&](const Polynomial& p) { return shifted ? (p << 1) + p : p << 1; };
  if (cells[0] % 2 == 0) return {times_x(f.current), times_x(f.current)};
  const Polynomial root = f.current + f.next;
  return {times_x(root), root};
}

bool is_square(const Shape& shape, const Rings& rings) {
  return shape.rows == shape.cols && rings.rows == rings.cols;
}

}  // namespace

std::uint64_t nullity_by_gcd(const Shape& shape, Topology topology, const Context& context) {
  const Rings rings = rings_of(topology).value();
  if (is_square(shape, rings)) {
    const std::uint64_t n = shape.rows;
    if (!rings.rows) return spoilable<"gcd">(square_nullity(n + 1, context));
    return 2 * square_nullity(n, context) + (n % 3 == 0 ? 4 : 0);
  }

  // The two axes play the same part, so the shorter one is the modulus.
  std::pair shorter(shape.rows, rings.rows);
  std::pair longer(shape.cols, rings.cols);
  if (longer < shorter) std::swap(shorter, longer);
  return nullity_by_gcd(shorter.first, shorter.second, {&longer.first, 1}, longer.second, context);
}

std::uint64_t nullity_by_gcd(std::uint64_t width, bool row_is_ring, std::span<const Word> length,
                             bool is_closed, const Context& context) {
  std::uint64_t nullity = 0;
  for (const Polynomial& p : axis_factors({&width, 1}, row_is_ring, false, {}, context)) {
    for (const Polynomial& q : axis_factors(length, is_closed, true, p, context)) {
      nullity += gcd(p, q, context).degree();
    }
  }
  return spoilable<"gcd">(nullity);
}

double gcd_degree_bound(const Shape& shape, Topology topology) {
  const Rings rings = rings_of(topology).value();
  if (!is_square(shape, rings)) return static_cast<double>(std::min(shape.rows, shape.cols));
  return static_cast<double>(odd_part(shape.rows + (rings.rows ? 0 : 1))) / 4;
}

}  // namespace lightsout::detail
