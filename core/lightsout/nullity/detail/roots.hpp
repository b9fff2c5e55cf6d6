// The roots z + 1/z, with z^k = 1, in their field. D_i is Dickson's polynomial, which takes
// z + 1/z to z^i + 1/z^i. So z^i = 1 exactly when D_i(z + 1/z) = 0.
#pragma once

#include <lightsout/gf2/detail/polynomials.hpp>
#include <lightsout/nullity/detail/orders.hpp>

namespace lightsout::detail {

class Roots {
 public:
  /// The modulus is irreducible, and has k's degree.
  Roots(const Order& k, const SparseModulus& modulus, const Context& context);

  /// Of the root that the others are counted from, whose z has order exactly k.
  Polynomial minimal_polynomial();

  /// If z^i + 1/z^i + 1 = w + 1/w with w^k = 1, the order of w; otherwise 0.
  std::uint64_t partner_order(std::uint64_t i);

 private:
  using Element = Residues::Element;

  Element dickson(std::uint64_t i, const Element& a);
  Element dickson_of_cofactor(Word small);
  /// The order of z, for a = z + 1/z, if it divides k; otherwise 0.
  std::uint64_t order_of(const Element& a);

  Order k_;
  std::vector<std::uint64_t> primes_;
  Residues field_;
  Element root_;
};

}  // namespace lightsout::detail
