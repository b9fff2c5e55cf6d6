// Products and transposes. Shapes that do not fit throw InputError.
#pragma once

#include <lightsout/base/context.hpp>
#include <lightsout/gf2/bit_matrix.hpp>

namespace lightsout {

BitMatrix multiply(const BitMatrix& a, const BitMatrix& b, const Context& context = {});

/// A x, for a column vector x.
BitVector multiply(const BitMatrix& a, const BitVector& x);

/// x A, for a row vector x.
BitVector multiply(const BitVector& x, const BitMatrix& a);

BitMatrix transpose(const BitMatrix& matrix);

}  // namespace lightsout
