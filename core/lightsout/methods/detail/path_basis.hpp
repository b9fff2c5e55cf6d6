// A row v of n cells along a path stands for the polynomial sum of v_j f_j, for j from 1. Modulo
// f_(n+1), adding each cell's two neighbours is then multiplication by x.
#pragma once

#include <lightsout/gf2/bit_vector.hpp>
#include <lightsout/gf2/polynomial.hpp>

namespace lightsout::detail {

Polynomial path_polynomial(std::span<const Word> row);

/// The degree is below `cells`.
BitVector path_row(const Polynomial& polynomial, std::size_t cells);

}  // namespace lightsout::detail
