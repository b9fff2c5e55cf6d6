#include <lightsout/gf2/echelon.hpp>

namespace lightsout {

std::vector<std::size_t> echelonize_plain(BitMatrix& matrix, Echelon form) {
  std::vector<std::size_t> pivots;
  for (std::size_t col = 0; col < matrix.cols() && pivots.size() < matrix.rows(); ++col) {
    const std::size_t top = pivots.size();
    std::size_t found = top;
    while (found < matrix.rows() && !matrix.get(found, col)) ++found;
    if (found == matrix.rows()) continue;
    matrix.swap_rows(top, found);
    pivots.push_back(col);

    const std::span<const Word> pivot_row = matrix.row(top);
    for (std::size_t r = form == Echelon::reduced ? 0 : top; r < matrix.rows(); ++r) {
      if (r == top || !matrix.get(r, col)) continue;
      const std::span<Word> row = matrix.row(r);
      for (std::size_t w = col / kWordBits; w < row.size(); ++w) row[w] ^= pivot_row[w];
    }
  }
  return pivots;
}

}  // namespace lightsout
