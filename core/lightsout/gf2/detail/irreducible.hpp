#pragma once

#include <lightsout/gf2/detail/sparse_modulus.hpp>

namespace lightsout::detail {

/// Rabin's test, which is exact. The degree is at least 2.
bool is_irreducible(const SparseModulus& modulus);

/// The irreducible modulus of this degree, 2 or more, with the least tail. Takes time as degree^3.
SparseModulus find_irreducible(std::size_t degree, const Context& context = {});

}  // namespace lightsout::detail
