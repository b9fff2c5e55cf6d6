// Ranks, kernels and linear systems. Move a matrix in where it is taken by value, and no copy is
// made. Shapes that do not fit throw InputError.
#pragma once

#include <optional>

#include <lightsout/base/context.hpp>
#include <lightsout/gf2/bit_matrix.hpp>

namespace lightsout {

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
