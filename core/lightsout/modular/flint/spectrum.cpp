#include <bit>
#include <cmath>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/modular/flint/spectrum.hpp>
#include <lightsout/puzzle/geometry.hpp>

namespace lightsout::modular {

namespace {

// Polynomials mod a prime, and perhaps mod a polynomial.
struct OverField {
  using Element = ResiduePolynomial;

  Element line(std::int64_t constant, std::int64_t slope = 0) const {
    Element result(ring.modulus());
    nmod_poly_set_coeff_ui(result, 0, ring.of(constant));
    nmod_poly_set_coeff_ui(result, 1, ring.of(slope));
    return result;
  }
  Element minus(const Element& a, const Element& b) const {
    Element result(ring.modulus());
    nmod_poly_sub(result, a, b);
    return result;
  }
  Element times(const Element& a, const Element& b) const {
    Element result(ring.modulus());
    nmod_poly_mul(result, a, b);
    if (divisor != nullptr) nmod_poly_rem(result, result, *divisor);
    return result;
  }

  Ring ring;
  const Element* divisor = nullptr;
};

// The same over the integers, where a divisor is monic.
struct OverIntegers {
  using Element = IntegerPolynomial;

  static Element line(std::int64_t constant, std::int64_t slope = 0) {
    Element result;
    fmpz_poly_set_coeff_si(result, 0, constant);
    fmpz_poly_set_coeff_si(result, 1, slope);
    return result;
  }
  static Element minus(const Element& a, const Element& b) {
    Element result;
    fmpz_poly_sub(result, a, b);
    return result;
  }
  Element times(const Element& a, const Element& b) const {
    Element result;
    fmpz_poly_mul(result, a, b);
    if (divisor != nullptr) fmpz_poly_rem(result, result, *divisor);
    return result;
  }

  const Element* divisor = nullptr;
};

// f(n) and f(n+1), by f(2k) = f(k) (f(k+1) - f(k-1)) and f(2k+1) = f(k+1)^2 - f(k)^2.
template <class Over, class Element = typename Over::Element>
std::pair<Element, Element> doubled(const Over& over, std::uint64_t n, const Element& x,
                                    const Context& context) {
  Element now = over.line(0);
  Element next = over.line(1);
  for (int bit = static_cast<int>(std::bit_width(n)) - 1; bit >= 0; --bit) {
    detail::report_progress(context, 0);
    Element even = over.times(now, over.minus(next, over.minus(over.times(x, now), next)));
    next = over.minus(over.times(next, next), over.times(now, now));
    now = std::move(even);
    if ((n >> bit & 1) == 0) continue;
    now = over.minus(over.times(x, next), now);
    std::swap(now, next);
  }
  return {std::move(now), std::move(next)};
}

// Their product is the characteristic polynomial. Away from 2, they are the invariant factors: a
// ring has each eigenvalue twice, but for 2 and, if it is even, -2.
template <class Over, class Element = typename Over::Element>
std::vector<Element> factors_of(const Over& over, const Axis& axis, const Element& x,
                                const Context& context) {
  std::vector<Element> factors;
  auto [now, next] = doubled(over, axis.is_ring ? axis.cells / 2 : axis.cells, x, context);
  if (!axis.is_ring) {
    factors.push_back(std::move(next));
    return factors;
  }
  const bool is_odd = axis.cells % 2 == 1;
  Element twice = is_odd ? over.minus(next, over.minus(over.line(0), now)) : std::move(now);
  const Element once =
      is_odd ? over.minus(x, over.line(2)) : over.minus(over.times(x, x), over.line(4));
  factors.push_back(over.times(twice, once));
  factors.push_back(std::move(twice));
  return factors;
}

}  // namespace

std::optional<AxisPair> AxisPair::of(const Puzzle& puzzle) {
  const Grid* grid = puzzle.grid();
  if (grid == nullptr || grid->long_side || grid->mask || grid->shape.layers > 1 ||
      !grid->rule.is_by_adjacency())
    return std::nullopt;
  const std::optional<Rings> rings = rings_of(grid->topology);
  if (!rings) return std::nullopt;
  AxisPair axes{{grid->shape.rows, rings->rows},
                {grid->shape.cols, rings->cols},
                grid->rule.kind() == Rule::Kind::plus ? 1 : 0};
  if (axes.shorter.cells > axes.longer.cells) std::swap(axes.shorter, axes.longer);
  return axes;
}

std::uint64_t nullity_by_gcd(const AxisPair& axes, Residue prime, const Context& context) {
  const OverField field{Ring(prime)};
  std::uint64_t nullity = 0;
  for (const auto& first : factors_of(field, axes.shorter, field.line(0, 1), context)) {
    const OverField quotient{field.ring, &first};
    for (auto& second : factors_of(quotient, axes.longer, field.line(-axes.centre, -1), context)) {
      nmod_poly_gcd(second, first, second);
      nullity += nmod_poly_degree(second);
    }
  }
  return nullity;
}

// The product of a + b + centre over both axes' eigenvalues. The longer axis's polynomial at
// -centre - a gives each of those factors with the wrong sign.
Integer determinant_by_resultant(const AxisPair& axes, const Context& context) {
  Integer determinant(1);
  const OverIntegers integers;
  for (const auto& first : factors_of(integers, axes.shorter, OverIntegers::line(0, 1), context)) {
    if (fmpz_poly_degree(first) == 0) continue;
    const OverIntegers quotient{&first};
    for (const auto& second :
         factors_of(quotient, axes.longer, OverIntegers::line(-axes.centre, -1), context)) {
      Integer resultant;
      fmpz_poly_resultant(resultant, first, second);
      fmpz_mul(determinant, determinant, resultant);
    }
  }
  if (axes.shorter.cells % 2 == 1 && axes.longer.cells % 2 == 1) fmpz_neg(determinant, determinant);
  return determinant;
}

std::pair<ResiduePolynomial, ResiduePolynomial> path_polynomials(std::uint64_t n,
                                                                 const ResiduePolynomial& at,
                                                                 const Context& context) {
  return doubled(OverField{Ring(static_cast<Residue>(nmod_poly_modulus(at)))}, n, at, context);
}

}  // namespace lightsout::modular
