#include <bit>
#include <numeric>
#include <utility>

#include <lightsout/base/detail/integers.hpp>
#include <lightsout/base/detail/resources.hpp>
#include <lightsout/gf2/detail/polynomials.hpp>
#include <lightsout/gf2/detail/spectrum.hpp>
#include <lightsout/nullity/detail/ratios.hpp>

namespace lightsout::detail {
namespace {

// D_i(p) for odd i, which is p f_i(p).
Polynomial dickson(std::uint64_t i, const Polynomial& p) {
  const auto times_p = [&](const Polynomial& q) { return p * q; };
  const auto [current, next] = by_doubling(i / 2, Polynomial({1}), times_p, std::identity());
  return p * square(current + next);
}

Polynomial dickson(std::uint64_t i) { return fibonacci(i).current << 1; }

// A divisor of g that keeps every root s = z + 1/z with z^k = 1, and few others.
//
// With k = 2^j u +- v, such a root has D_u(s)^(2^j) = D_v(s). The residue of p g' / g at a simple
// root of g is p's value there. Cartier's operator takes the square root of every residue, and on
// numerators it is the odd half of a product with g. So no step needs a reduction modulo g.
Polynomial near_roots_of_order(std::uint64_t k, const Polynomial& g, const Context& context) {
  const std::uint64_t most_u = std::max(static_cast<std::uint64_t>(g.degree()) / 4, floor_sqrt(k));
  const int j = static_cast<int>(std::bit_width(k / most_u));
  const std::uint64_t u = (k + (Word{1} << j >> 1)) >> j;
  const std::uint64_t v = std::max(k, u << j) - std::min(k, u << j);
  const Halves of_g = halves_of(g);
  const Polynomial derivative = square(of_g.odd);
  Polynomial numerator = dickson(v) * derivative;
  // No later numerator is longer than the first or than g.
  const std::size_t words =
      (std::max(numerator.words().size(), g.words().size()) + g.words().size()) / 2 + 2;
  std::vector<Spectrum> spectra;
  if (g.words().size() > Spectrum::kLeastWords / 2)
    spectra.emplace_back(of_g.odd.words(), words), spectra.emplace_back(of_g.even.words(), words);
  for (int step = 0; step < j; ++step) {
    report_progress(context, 0);
    const Halves halves = halves_of(numerator);
    if (spectra.empty()) {
      numerator = halves.even * of_g.odd + halves.odd * of_g.even;
      continue;
    }
    Spectrum sum({}, words);
    sum.add_product(Spectrum(halves.even.words(), words), spectra[0]);
    sum.add_product(Spectrum(halves.odd.words(), words), spectra[1]);
    std::vector<Word> result(words);
    std::move(sum).add_to(result);
    numerator = Polynomial(std::move(result));
  }
  return gcd(g, numerator + dickson(u) * derivative, context);
}

}  // namespace

// A ratio whose terms have a small product is a convergent of p^r / k. The other half of the powers
// gives the same ratios upside down.
Ratio small_ratio(const Order& k, std::uint64_t p) {
  Ratio best{k.value - 2, 1};
  std::uint64_t power = 1;
  // Trying a power takes as long as about this many degrees do in the test.
  constexpr std::uint64_t kDegreesPerPower = 16;
  for (std::uint64_t r = 1; 2 * r <= k.degree(); ++r) {
    if (best.degree() < std::max(k.degree(), r * kDegreesPerPower)) break;
    power = multiply_mod(power, p, k.value);
    power = std::min(power, k.value - power);
    Ratio before{k.value, 0};
    for (Ratio ratio{power, 1}; ratio.a > 0;) {
      if (ratio.degree() < best.degree() && ratio.a % p != 0 && ratio.b % p != 0 &&
          ratio.a != ratio.b && std::gcd(ratio.a, ratio.b) == 1) {
        best = ratio;
      }
      const Ratio next{before.a % ratio.a, before.b + before.a / ratio.a * ratio.b};
      before = std::exchange(ratio, next);
    }
  }
  return best;
}

Polynomial polynomial_of(const Ratio& ratio) {
  const Polynomial one({1});
  return dickson(ratio.a, dickson(ratio.b) + one) + dickson(ratio.b, dickson(ratio.a) + one);
}

bool passes_ratio_test(std::span<const Order> divisors, const Ratio& ratio,
                       const Context& context) {
  const Order& k = divisors.back();
  // A root comes with all its conjugates.
  const auto has_room = [&](const Polynomial& p) {
    return std::cmp_greater_equal(p.degree(), k.degree());
  };
  if (ratio.degree() < k.degree()) return false;
  Polynomial common = near_roots_of_order(k.value, polynomial_of(ratio), context);
  if (!has_room(common)) return false;
  common = gcd(common, roots_of_order(k.value, false, common, context), context);
  for (const Order& divisor : divisors) {
    if (divisor.value == 1 || divisor.degree() == k.degree() || !has_room(common)) continue;
    common = common / gcd(common, roots_of_order(divisor.value, false, common, context), context);
  }
  return has_room(common);
}

}  // namespace lightsout::detail
