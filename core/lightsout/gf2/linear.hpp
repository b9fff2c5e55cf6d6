// Linear algebra over GF(2).
#pragma once

#include <optional>
#include <vector>

#include <lightsout/base/context.hpp>
#include <lightsout/gf2/bit_matrix.hpp>

namespace lightsout {

// Gaussian elimination, in place.

enum class Echelon {
  row,      ///< each row starts further right than the one above, and zero rows come last
  reduced,  ///< also, a pivot is the only one in its column; this form is unique
};

/// Brings `matrix` to echelon form, and returns the pivot column of each nonzero row.
/// Beside the matrix it takes at most 2 MiB a thread. If cancelled, it leaves the entries
/// undefined.
std::vector<std::size_t> echelonize(BitMatrix& matrix, Echelon form = Echelon::row,
                                    const Context& context = {});

/// The same by one row addition at a time: the readable reference, and many times slower.
std::vector<std::size_t> echelonize_plain(BitMatrix& matrix, Echelon form = Echelon::row);

// Products and transposes. Shapes that do not fit throw InputError.

BitMatrix multiply(const BitMatrix& a, const BitMatrix& b, const Context& context = {});

/// A x, for a column vector x.
BitVector multiply(const BitMatrix& a, const BitVector& x);

/// x A, for a row vector x.
BitVector multiply(const BitVector& x, const BitMatrix& a);

BitMatrix transpose(const BitMatrix& matrix);

// Ranks, kernels and linear systems. Move a matrix in where it is taken by value, and no copy is
// made. Shapes that do not fit throw InputError.

std::size_t rank(BitMatrix a, const Context& context = {});

/// A basis of the x with A x = 0, one to a row, in reduced echelon form.
BitMatrix kernel(BitMatrix a, const Context& context = {});

/// A basis of the y with y A = 0, one to a row, in reduced echelon form.
BitMatrix left_kernel(const BitMatrix& a, const Context& context = {});

/// An X with A X = B, if there is one. Its rows are zero where A's column has no pivot.
std::optional<BitMatrix> solve(const BitMatrix& a, const BitMatrix& b, const Context& context = {});
std::optional<BitVector> solve(const BitMatrix& a, const BitVector& b, const Context& context = {});

/// The inverse of a square matrix, if it has one.
std::optional<BitMatrix> inverse(const BitMatrix& a, const Context& context = {});

}  // namespace lightsout
