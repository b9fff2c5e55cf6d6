// The plus rule's nullity by polynomials. docs/algorithms.md has the statements used here.
#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/detail/seam.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/gf2/detail/fibonacci.hpp>
#include <lightsout/methods/detail/engine.hpp>
#include <lightsout/methods/detail/long_strip.hpp>
#include <lightsout/puzzle/geometry.hpp>

namespace lightsout::detail {
namespace {

// a(y) + x b(y), where y = x^2 + x. Putting x + 1 for x leaves y as it is.
struct OverY {
  Polynomial a;
  Polynomial b;

  friend OverY operator+(const OverY& p, const OverY& q) { return {p.a + q.a, p.b + q.b}; }
  friend OverY square(const OverY& p) {
    Polynomial b_squared = square(p.b);
    Polynomial rest = square(p.a) + (b_squared << 1);
    return {std::move(rest), std::move(b_squared)};
  }
};

// deg gcd(f_k(x), f_k(x + 1)), which is the nullity of the square grid of side k - 1.
std::uint64_t square_nullity(std::uint64_t k, const Context& context) {
  const std::uint64_t odd = odd_part(k);
  const auto [low, high] = by_doubling(
      odd / 2, OverY{Polynomial::from_exponents({0}), {}},
      [](const OverY& p) {
        return OverY{p.b << 1, p.a + p.b};
      },
      [](OverY p) { return p; });
  // f_odd is the square of this root, and a degree in y is two in x.
  const OverY root = low + high;
  const std::uint64_t odd_nullity = 4 * gcd(root.a, root.b, context).degree();
  const std::uint64_t twos = k / odd;
  return twos * odd_nullity + (odd % 3 == 0 ? 2 * twos - 2 : 0);
}

// The invariant factors of an axis's adjacency matrix, at x or x + 1, modulo `modulus`.
std::vector<Polynomial> axis_factors(std::span<const Word> cells, bool ring, bool shifted,
                                     const Polynomial& modulus, const Context& context) {
  if (!ring) return {fibonacci(cells, shifted, modulus, context).next};
  std::vector<Word> half(cells.size());
  add_bits(half, 0, cells, 1, cells.size() * kWordBits - 1);
  const FibonacciPair f = fibonacci(half, shifted, modulus, context);
  const auto times_x = [&](const Polynomial& p) { return shifted ? (p << 1) + p : p << 1; };
  if (cells[0] % 2 == 0) return {times_x(f.current), times_x(f.current)};
  const Polynomial root = f.current + f.next;
  return {times_x(root), root};
}

bool is_square(const Shape& shape, const Rings& rings) {
  return shape.rows == shape.cols && rings.rows == rings.cols;
}

}  // namespace

std::uint64_t nullity_by_gcd(const Shape& shape, Topology topology, const Context& context) {
  const Rings rings = rings_of(topology).value();
  if (is_square(shape, rings)) {
    const std::uint64_t n = shape.rows;
    if (!rings.rows) return spoilable<"gcd">(square_nullity(n + 1, context));
    return 2 * square_nullity(n, context) + (n % 3 == 0 ? 4 : 0);
  }

  // The two axes play the same part, so the shorter one is the modulus.
  std::pair shorter(shape.rows, rings.rows);
  std::pair longer(shape.cols, rings.cols);
  if (longer < shorter) std::swap(shorter, longer);
  return nullity_by_gcd(shorter.first, shorter.second, {&longer.first, 1}, longer.second, context);
}

std::uint64_t nullity_by_gcd(std::uint64_t width, bool row_is_ring, std::span<const Word> length,
                             bool is_closed, const Context& context) {
  std::uint64_t nullity = 0;
  for (const Polynomial& p : axis_factors({&width, 1}, row_is_ring, false, {}, context)) {
    for (const Polynomial& q : axis_factors(length, is_closed, true, p, context)) {
      nullity += gcd(p, q, context).degree();
    }
  }
  return spoilable<"gcd">(nullity);
}

double gcd_degree_bound(const Shape& shape, Topology topology) {
  const Rings rings = rings_of(topology).value();
  if (!is_square(shape, rings)) return static_cast<double>(std::min(shape.rows, shape.cols));
  return static_cast<double>(odd_part(shape.rows + (rings.rows ? 0 : 1))) / 4;
}

}  // namespace lightsout::detail
