// With R_i and C_j the parities of the presses in row i and column j, a solution is
// x_ij = b_ij + R_i + C_j. Summing along a row gives (cols + 1) R_i = r_i + S, where r_i is that
// row's parity in b and S the parity of all presses; likewise for a column.
#include <lightsout/base/detail/resources.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/gf2/linear.hpp>
#include <lightsout/methods/detail/engine.hpp>

namespace lightsout::detail {
namespace {

// Adds R_i + C_j to each cell.
void add_lines(BitMatrix& board, const BitVector& rows, const BitVector& cols) {
  const BitVector other = cols ^ BitVector(cols.size(), true);
  for (std::size_t r = 0; r < board.rows(); ++r) {
    add_bits(board.row(r), 0, (rows.get(r) ? other : cols).words(), 0, cols.size());
  }
}

// Lines of odd length must all have one parity. If they do not, two of them that differ.
std::optional<BitVector> differing_lines(const BitVector& parities, std::size_t length) {
  const BitVector differ = parities ^ BitVector(parities.size(), parities.get(0));
  if (length % 2 == 0 || !differ.any()) return std::nullopt;
  BitVector pair(parities.size());
  pair.flip(0);
  pair.flip(first_one(differ.words()));
  return pair;
}

// Lines of odd length are free but for their sum.
BitVector press_parities(const BitVector& parities, std::size_t length, bool total) {
  if (length % 2 == 0) return parities ^ BitVector(parities.size(), total);
  BitVector presses(parities.size());
  presses.set(0, total);
  return presses;
}

std::uint64_t nullity_of(const Shape& shape) {
  return (shape.cols % 2 != 0 ? shape.rows - 1 : 0) + (shape.rows % 2 != 0 ? shape.cols - 1 : 0);
}

class RowColEngine final : public Engine {
 public:
  explicit RowColEngine(const Shape& shape) : shape_(shape) {}

  std::uint64_t nullity() const override { return nullity_of(shape_); }

  void solve(std::span<Answer> answers, const Context& /*context*/) const override {
    const std::size_t rows = shape_.rows;
    const std::size_t cols = shape_.cols;
    for (auto& [solvable, board] : answers) {
      const BitVector in_rows = multiply(board, BitVector(cols, true));
      const BitVector in_cols = multiply(BitVector(rows, true), board);
      const auto bad_rows = differing_lines(in_rows, cols);
      const auto bad_cols = bad_rows ? std::nullopt : differing_lines(in_cols, rows);
      solvable = !bad_rows && !bad_cols;
      if (!solvable) {
        std::fill_n(board.data(), rows * board.stride(), 0);
        add_lines(board, bad_rows.value_or(BitVector(rows)), bad_cols.value_or(BitVector(cols)));
        continue;
      }
      bool total = in_rows.count() % 2 != 0;
      if (rows % 2 != 0) total = in_cols.get(0);
      if (cols % 2 != 0) total = in_rows.get(0);
      add_lines(board, press_parities(in_rows, cols, total), press_parities(in_cols, rows, total));
    }
  }

 private:
  Shape shape_;
};

}  // namespace

std::unique_ptr<Engine> row_col_engine(const Puzzle& puzzle, const Context& /*context*/) {
  return std::make_unique<RowColEngine>(puzzle.grid()->shape);
}

std::uint64_t row_col_nullity(const Puzzle& puzzle, const Context& /*context*/) {
  return nullity_of(puzzle.grid()->shape);
}

// Any two whole lines of odd length.
BitMatrix row_col_patterns(const Puzzle& puzzle, const Context& context) {
  const Shape shape = Layout::of_buttons(puzzle).shape();
  const std::size_t cells = shape.rows * shape.cols;
  const std::size_t count = nullity_of(shape);
  require_memory(context, matrix_bytes(static_cast<double>(count), static_cast<double>(cells)),
                 "the basis of quiet patterns");
  BitMatrix basis(count, cells);
  std::size_t next = 0;
  for (std::size_t row = 1; shape.cols % 2 != 0 && row < shape.rows; ++row, ++next) {
    for (std::size_t c = 0; c < shape.cols; ++c)
      basis.flip(next, c), basis.flip(next, row * shape.cols + c);
  }
  for (std::size_t col = 1; shape.rows % 2 != 0 && col < shape.cols; ++col, ++next) {
    for (std::size_t at = 0; at < cells; at += shape.cols)
      basis.flip(next, at), basis.flip(next, at + col);
  }
  return basis;
}

}  // namespace lightsout::detail
