// About one tail in `degree` gives an irreducible modulus, and a test takes `degree` squarings. So
// the tails are first sieved by the small irreducible polynomials.
#include <algorithm>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/gf2/detail/irreducible.hpp>

namespace lightsout::detail {
namespace {

int degree_of(Word p) { return static_cast<int>(std::bit_width(p)) - 1; }

// Marks `start` plus each multiple of `p` that is within the table, in Gray-code order.
void mark_class(std::vector<bool>& marked, Word start, Word p) {
  if (start >= marked.size()) return;
  marked[start] = true;
  for (Word step = 1; step < marked.size() >> degree_of(p); ++step) {
    marked[start ^= p << std::countr_zero(step)] = true;
  }
}

Word power_of_x(std::size_t exponent, Word p) {
  Word power = 1;
  for (int bit = degree_of(exponent); bit >= 0; --bit) {
    // Squaring spreads the bits apart.
    power = (power | power << 16) & 0x0000ffff0000ffff;
    power = (power | power << 8) & 0x00ff00ff00ff00ff;
    power = (power | power << 4) & 0x0f0f0f0f0f0f0f0f;
    power = (power | power << 2) & 0x3333333333333333;
    power = ((power | power << 1) & 0x5555555555555555) << (exponent >> bit & 1);
    for (int excess = 0; (excess = degree_of(power) - degree_of(p)) >= 0;) power ^= p << excess;
  }
  return power;
}

// For each tail below 2^tail_bits, whether the modulus has a small factor.
std::vector<bool> sieve_tails(std::size_t degree, int tail_bits) {
  // This depth keeps the sieve to about a tenth of the time of the tests that follow it.
  const int depth = std::clamp(2 * degree_of(degree) - 7, 1, 22);
  std::vector<bool> composite(std::size_t{2} << depth);
  std::vector<bool> divisible(std::size_t{1} << tail_bits);
  for (Word p = 2; p < composite.size(); ++p) {
    if (composite[p]) continue;
    if (2 * degree_of(p) <= depth) mark_class(composite, 0, p);
    mark_class(divisible, power_of_x(degree, p), p);
  }
  return divisible;
}

}  // namespace

bool is_irreducible(const SparseModulus& modulus) {
  Residues ring(modulus);
  const Residues::Element x = ring.element(2);
  Residues::Element power = x;
  // x^(2^i) + x holds every irreducible polynomial whose degree divides i.
  std::vector<Polynomial> of_subfields;
  for (std::size_t i = 1, cofactor = modulus.degree; i <= modulus.degree; ++i) {
    ring.square(power);
    if (i * cofactor < modulus.degree) continue;
    while (i * cofactor > modulus.degree) --cofactor;
    if (i * cofactor == modulus.degree) {
      of_subfields.push_back(ring.polynomial(power) + ring.polynomial(x));
    }
  }
  return of_subfields.back().is_zero() &&
         std::all_of(of_subfields.begin(), of_subfields.end() - 1, [&](const Polynomial& p) {
           return gcd(p, modulus.polynomial()).degree() == 0;
         });
}

SparseModulus find_irreducible(std::size_t degree, const Context& context) {
  const int most_bits = static_cast<int>(std::min<std::size_t>(degree, 32));
  Word tail = 1;
  for (int bits = std::min(degree_of(degree) + 4, most_bits); bits <= most_bits; ++bits) {
    const std::vector<bool> divisible = sieve_tails(degree, bits);
    for (; tail < divisible.size(); tail += 2) {
      if (divisible[tail]) continue;
      if (is_irreducible({degree, tail})) return {degree, tail};
      report_progress(context, 0);
    }
  }
  throw LimitError("no irreducible polynomial has a short enough tail");
}

}  // namespace lightsout::detail
