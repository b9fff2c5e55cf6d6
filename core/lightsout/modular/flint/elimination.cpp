#include <algorithm>
#include <functional>

#include <lightsout/modular/flint/objects.hpp>
#include <lightsout/modular/howell.hpp>

namespace lightsout::modular {
namespace {

ResidueMatrix matrix_of(const Rows& rows, std::size_t height, std::size_t cols, Residue modulus) {
  ResidueMatrix matrix(height, cols, modulus);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (std::size_t col = 0; col < cols; ++col) matrix.at(row, col) = rows[row][col] % modulus;
  }
  return matrix;
}

}  // namespace

// Mod a prime the echelon form is the same thing, and FLINT finds it much faster.
Howell flint_howell(const PrimePower& part, const Rows& given, std::size_t cols) {
  const bool is_prime = part.exponent == 1;
  // The form may have a row for each column, and FLINT needs the room for them.
  const std::size_t height = is_prime ? given.size() : std::max(given.size(), cols);
  ResidueMatrix matrix = matrix_of(given, height, cols, part.value);
  const std::size_t count = is_prime ? nmod_mat_rref(matrix) : nmod_mat_howell_form(matrix);
  Howell form{Rows(count), {}};
  for (std::size_t row = 0; row < count; ++row) {
    Vector& entries = form.rows[row];
    entries.assign(&matrix.at(row, 0), &matrix.at(row, 0) + cols);
    form.columns.push_back(std::ranges::find_if(entries, std::identity()) - entries.begin());
  }
  return form;
}

std::size_t flint_rank(const Rows& rows, std::size_t cols, Residue prime) {
  return nmod_mat_rank(matrix_of(rows, rows.size(), cols, prime));
}

}  // namespace lightsout::modular
