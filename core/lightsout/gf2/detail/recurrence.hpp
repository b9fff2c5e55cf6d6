// Linear recurrences: finding one, and running one.
#pragma once

#include <lightsout/gf2/detail/sparse_modulus.hpp>

namespace lightsout::detail {

/// The least polynomial that has `element` as a root. The modulus must be irreducible.
Polynomial minimal_polynomial(Residues& field, const Residues::Element& element);

/// The first `words` words of the power series numerator / denominator. The denominator's constant
/// term is 1.
std::vector<Word> series_quotient(const Polynomial& numerator, const Polynomial& denominator,
                                  std::size_t words);

}  // namespace lightsout::detail
