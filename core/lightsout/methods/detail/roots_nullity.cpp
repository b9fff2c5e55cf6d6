// A 3x3 stencil that is symmetric in both axes is u(x) + v(x) y, where x and y are the adjacency
// matrices of the two axes, and u and v have degree at most 1. Its nullity is a count of the points
// of that curve whose coordinates are eigenvalues. docs/algorithms.md has the proof.
#include <algorithm>
#include <array>
#include <cmath>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/gf2/detail/polynomials.hpp>
#include <lightsout/methods/detail/band.hpp>
#include <lightsout/methods/detail/engine.hpp>
#include <lightsout/puzzle/geometry.hpp>

namespace lightsout::detail {
namespace {

// The multiplicities of one eigenvalue in an axis's two invariant factors. A path has only one.
using Multiplicities = std::array<std::uint64_t, 2>;

struct Axis {
  Axis(std::uint64_t size, bool is_ring)
      : cells(size), ring(is_ring), odd(odd_part(is_ring ? size : size + 1)) {}

  std::uint64_t twos() const { return (ring ? cells : cells + 1) / odd; }
  // Of each root of f_odd.
  Multiplicities of_roots() const {
    return ring ? Multiplicities{twos(), twos()} : Multiplicities{2 * twos(), 0};
  }
  Multiplicities at(bool one) const {
    if (one) return odd % 3 == 0 ? of_roots() : Multiplicities{};
    return ring ? Multiplicities{twos() - twos() / 2, twos() / 2} : Multiplicities{twos() - 1, 0};
  }
  // Of a nonzero polynomial of degree at most 1, given by its bits, in the adjacency matrix.
  std::uint64_t rank_of(Word linear) const {
    if (linear == 1) return cells;
    return cells - std::ranges::count_if(at(linear == 3), [](Word count) { return count > 0; });
  }

  std::uint64_t cells;
  bool ring;
  std::uint64_t odd;
};

// The polynomials as their bits. x goes with the axis of the smaller odd part.
struct Curve {
  Axis x;
  Axis y;
  Word u = 0;
  Word v = 0;
};

std::optional<Curve> curve_of(const Puzzle& puzzle) {
  const Grid* grid = puzzle.grid();
  if (grid == nullptr || grid->mask || grid->shape.layers > 1 || !grid->rule.has_offsets() ||
      std::min(grid->shape.rows, grid->shape.cols) > kMostPolynomialWidth)
    return std::nullopt;
  const std::optional<Rings> rings = rings_of(grid->topology);
  if (!rings) return std::nullopt;
  Curve curve{{grid->shape.cols, rings->cols}, {grid->shape.rows, rings->rows}};
  const bool turned = curve.y.odd < curve.x.odd;
  if (turned) std::swap(curve.x, curve.y);
  // How many of the offsets lie at each pair of distances. All of them must be there, or none.
  std::array<std::array<int, 2>, 2> counts{};
  for (const auto [row, col, layer] : grid->rule.offsets()) {
    if (layer != 0) continue;
    if (std::abs(row) > 1 || std::abs(col) > 1) return std::nullopt;
    ++counts[std::abs(turned ? col : row)][std::abs(turned ? row : col)];
  }
  for (const int y : {0, 1}) {
    for (const int x : {0, 1}) {
      if (counts[y][x] == 0) continue;
      if (counts[y][x] != 1 << (x + y)) return std::nullopt;
      (y == 0 ? curve.u : curve.v) |= Word{1} << x;
    }
  }
  return curve;
}

// For odd k, the square root of v^(k-1) f_k(u / v). With F_j = v^(j-1) f_j(u / v), it is
// F_(j+1) + v F_j for k = 2j + 1, and the doubling of f carries over to F.
Polynomial root_polynomial(std::uint64_t k, const Polynomial& u, const Polynomial& v,
                           const Polynomial& modulus, const Context& context) {
  const auto reduce = [&](Polynomial p) {
    if (modulus.is_zero() || p.degree() < modulus.degree()) return p;
    report_progress(context, 0);
    return p % modulus;
  };
  Polynomial current;
  Polynomial next({1});
  for (int bit = static_cast<int>(std::bit_width(k)) - 1; bit > 0; --bit) {
    Polynomial odd = reduce(square(next + v * current));
    Polynomial even = reduce(u * square((k >> bit & 1) != 0 ? next : current));
    if ((k >> bit & 1) == 0) std::swap(odd, even);
    current = std::move(odd), next = std::move(even);
  }
  return next + v * current;
}

__uint128_t overlap(const Multiplicities& a, const Multiplicities& b) {
  __uint128_t sum = 0;
  for (const std::uint64_t i : a) sum += __uint128_t{std::min(i, b[0])} + std::min(i, b[1]);
  return sum;
}

bool value_at_one(std::span<const Word> words) { return shared_parity(words, words); }

// The stencil is a polynomial in x times one in y, and so its rank is the product of theirs.
__uint128_t product_nullity(const Curve& curve) {
  const auto& [x, y, u, v] = curve;
  const __uint128_t cells = __uint128_t{x.cells} * y.cells;
  if ((u | v) == 0) return cells;
  return cells - __uint128_t{x.rank_of(u | v)} * y.rank_of((u != 0 ? 1 : 0) | (v != 0 ? 2 : 0));
}

__uint128_t curve_nullity(const Curve& curve, const Context& context) {
  const auto& [x, y, u, v] = curve;
  __uint128_t nullity = 0;
  for (const bool one : {false, true}) {
    const auto value = [&](Word linear) { return __builtin_parityll(linear & (one ? 3 : 1)) != 0; };
    if (value(v)) nullity += overlap(x.at(one), y.at(value(u)));
  }
  const Polynomial x_roots = root_polynomial(x.odd, Polynomial({2}), Polynomial({1}), {}, context);
  const Polynomial common = gcd(
      x_roots, root_polynomial(y.odd, Polynomial({u}), Polynomial({v}), x_roots, context), context);
  // The root 1 has been counted.
  const std::uint64_t points = common.degree() - (value_at_one(common.words()) ? 0 : 1);
  return nullity + points * overlap(x.of_roots(), y.of_roots());
}

bool is_product(const Curve& curve) { return curve.u == 0 || curve.v == 0 || curve.u == curve.v; }

}  // namespace

bool suits_roots(const Puzzle& puzzle) { return curve_of(puzzle) || is_plain_cube(puzzle); }

Plan plan_roots(const Puzzle& puzzle) {
  if (is_plain_cube(puzzle)) return plan_cube(puzzle);
  const Curve curve = curve_of(puzzle).value();
  if (is_product(curve)) return {Method::roots, 3e-7, 0, false};
  const double degree = static_cast<double>(curve.x.odd) / 2;
  const double reductions = 2 * std::log2(static_cast<double>(curve.y.odd) / 2 / degree);
  return {Method::roots, (1 + reductions) * (4e-6 + 4e-9 * degree + euclid_seconds(degree)),
          2 * degree, false};
}

std::uint64_t roots_nullity(const Puzzle& puzzle, const Context& context) {
  if (is_plain_cube(puzzle)) return cube_nullity(puzzle, context);
  const Curve curve = curve_of(puzzle).value();
  return checked_nullity(is_product(curve) ? product_nullity(curve) : curve_nullity(curve, context),
                         puzzle);
}

}  // namespace lightsout::detail
