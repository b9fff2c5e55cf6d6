#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/gf2/detail/long_product.hpp>
#include <lightsout/gf2/detail/sparse_modulus.hpp>

#include "kernels/dispatch.hpp"

namespace lightsout::detail {

Polynomial SparseModulus::polynomial() const {
  return Polynomial::from_exponents({degree}) + Polynomial({tail});
}

Residues::Residues(const SparseModulus& modulus)
    : modulus_(modulus),
      words_(modulus.degree / kWordBits + 1),
      table_(kernels::active()),
      wide_(2 * words_ + kernels::kLineWords) {}

Residues::Element Residues::element(Word value) const {
  Element a(words_ + kernels::kLineWords);
  a[0] = value;
  return a;
}

Polynomial Residues::polynomial(const Element& a) const {
  return Polynomial({a.data(), a.data() + words_});
}

bool Residues::is_zero(const Element& a) const { return all_zero({a.data(), words_}); }

void Residues::add(Element& a, const Element& b) const { table_.add(a.data(), b.data(), words_); }

void Residues::reduce_into(Element& a) const {
  table_.reduce(a.data(), wide_.data(), modulus_.degree, modulus_.tail);
}

void Residues::square(Element& a) {
  table_.square(wide_.data(), a.data(), words_);
  reduce_into(a);
}

void Residues::multiply(Element& a, const Element& b) {
  std::fill(wide_.begin(), wide_.end(), 0);
  add_product(wide_.data(), {a.data(), words_}, {b.data(), words_});
  reduce_into(a);
}

void Residues::scale(Element& a, Word factor) {
  std::fill(wide_.begin(), wide_.end(), 0);
  table_.add_multiple(wide_.data(), a.data(), words_, factor);
  reduce_into(a);
}

}  // namespace lightsout::detail
