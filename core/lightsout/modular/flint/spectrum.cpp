#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/modular/flint/spectrum.hpp>
#include <lightsout/puzzle/geometry.hpp>

namespace lightsout::modular {

namespace {

using Element = ResiduePolynomial;

// Polynomials mod a prime, and perhaps mod a polynomial.
struct OverField {
  Element line(std::int64_t constant, std::int64_t slope = 0) const {
    const auto residue = [&](std::int64_t value) {
      return (value % static_cast<std::int64_t>(prime) + prime) % prime;
    };
    Element result(prime);
    nmod_poly_set_coeff_ui(result, 0, residue(constant));
    nmod_poly_set_coeff_ui(result, 1, residue(slope));
    return result;
  }
  Element minus(const Element& a, const Element& b) const {
    Element result(prime);
    nmod_poly_sub(result, a, b);
    return result;
  }
  Element times(const Element& a, const Element& b) const {
    Element result(prime);
    nmod_poly_mul(result, a, b);
    if (divisor != nullptr) nmod_poly_rem(result, result, *divisor);
    return result;
  }

  std::uint64_t prime;
  const Element* divisor = nullptr;
};

// f(n) and f(n+1), by f(2k) = f(k) (f(k+1) - f(k-1)) and f(2k+1) = f(k+1)^2 - f(k)^2.
std::pair<Element, Element> doubled(const OverField& over, std::uint64_t n, const Element& x,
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
std::vector<Element> factors_of(const OverField& over, const Axis& axis, const Element& x,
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
  const OverField field{prime};
  std::uint64_t nullity = 0;
  for (const auto& first : factors_of(field, axes.shorter, field.line(0, 1), context)) {
    const OverField quotient{prime, &first};
    for (auto& second : factors_of(quotient, axes.longer, field.line(-axes.centre, -1), context)) {
      nmod_poly_gcd(second, first, second);
      nullity += nmod_poly_degree(second);
    }
  }
  return nullity;
}

// The product of a + b + centre over both axes' eigenvalues. The longer axis's polynomial at
// -centre - a gives each of those factors with the wrong sign.
std::uint64_t determinant_by_resultant(const AxisPair& axes, std::uint64_t prime,
                                       const Context& context) {
  const bool is_negated = axes.shorter.cells % 2 == 1 && axes.longer.cells % 2 == 1;
  __uint128_t determinant = is_negated ? prime - 1 : 1;
  const OverField field{prime};
  for (const auto& first : factors_of(field, axes.shorter, field.line(0, 1), context)) {
    if (nmod_poly_degree(first) == 0) continue;
    const OverField quotient{prime, &first};
    for (const auto& second :
         factors_of(quotient, axes.longer, field.line(-axes.centre, -1), context))
      determinant = determinant * nmod_poly_resultant(first, second) % prime;
  }
  return static_cast<std::uint64_t>(determinant);
}

// At x = r + 1/r with r >= 1, a path's polynomial is at most (n + 1) r^n, and a ring's at most
// 4 r^n; and between -2 and 2 they are no more than at 2. The margins far exceed any rounding.
double determinant_bits(const AxisPair& axes) {
  const auto side = static_cast<double>(axes.shorter.cells);
  const auto length = static_cast<double>(axes.longer.cells);
  // The growth falls with the angle, so a few samples bound it on a long side.
  const double samples = std::min(side, 4096.0);
  double growth = 0;
  for (double i = 0; i < samples; ++i) {
    const double index = std::floor(i * side / samples);
    const double turn =
        axes.shorter.is_ring ? 2 * std::ceil(index / 2) / side : (index + 1) / (side + 1);
    const double x = axes.centre + 2 * std::cos(std::numbers::pi * std::min(turn, 1.0));
    growth += std::acosh(std::max(1.0, x / 2 + 1e-13 * (x > 1.9 ? 1 : 0))) *
              (std::floor((i + 1) * side / samples) - index);
  }
  return 1.001 * (growth * length / std::numbers::ln2 + side * std::log2(length + 4)) + 8;
}

ResiduePolynomial path_polynomial(std::uint64_t n, const ResiduePolynomial& at,
                                  const ResiduePolynomial* divisor, const Context& context) {
  return doubled(OverField{nmod_poly_modulus(at), divisor}, n, at, context).first;
}

}  // namespace lightsout::modular
