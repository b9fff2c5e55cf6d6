// About one tail in `degree` gives an irreducible modulus, and a test takes `degree` squarings. So
// the tails are first sieved by the small irreducible polynomials, and those that are left are
// searched for somewhat larger factors. Neither step drops an irreducible one.
#include <algorithm>
#include <array>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/gf2/detail/polynomials.hpp>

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

// This depth keeps the sieve to about a tenth of the time of the tests that follow it.
int sieve_depth(std::size_t degree) { return std::clamp(2 * degree_of(degree) - 7, 1, 22); }

// For each tail below 2^tail_bits, whether the modulus has a small factor.
std::vector<bool> sieve_tails(std::size_t degree, int tail_bits) {
  const int depth = sieve_depth(degree);
  std::vector<bool> composite(std::size_t{2} << depth);
  std::vector<bool> divisible(std::size_t{1} << tail_bits);
  for (Word p = 2; p < composite.size(); ++p) {
    if (composite[p]) continue;
    if (2 * degree_of(p) <= depth) mark_class(composite, 0, p);
    mark_class(divisible, power_of_x(degree, p), p);
  }
  return divisible;
}

// Products of x^(2^i) + x, which holds every irreducible polynomial whose degree divides i. A
// product costs as much as dozens of squarings, so Brent and Zimmermann's blocks take several i at
// once. A block is a polynomial in x whose coefficients are the elementary symmetric functions of
// its x^(2^i), and squaring those moves it on by one.
class FactorFinder {
 public:
  explicit FactorFinder(const SparseModulus& modulus) : ring_(modulus) {
    symmetric_.fill(ring_.element(0));
    for (Word e = 1; e < Word{1} << kBlock; ++e)
      symmetric_[std::popcount(e) - 1][0] |= Word{1} << e;
  }

  // Whether the modulus has a factor of degree at most `most`, or a little more. Each such degree
  // divides an i in the upper half of that range. Later calls ask for at least twice as much.
  bool finds_factor(std::size_t most) {
    advance(most / 2 + 1 - std::min(first_, most / 2 + 1));
    Residues::Element product = ring_.element(1);
    for (; first_ <= most; advance(kBlock)) {
      Residues::Element block = ring_.element(1);
      for (const Residues::Element& coefficient : symmetric_)
        ring_.scale(block, 2), ring_.add(block, coefficient);
      ring_.multiply(product, block);
    }
    return gcd(ring_.polynomial(product), ring_.modulus().polynomial()).degree() > 0;
  }

 private:
  // The first block's coefficients then fit in a word.
  static constexpr std::size_t kBlock = 6;

  void advance(std::size_t steps) {
    for (first_ += steps; steps > 0; --steps) {
      for (Residues::Element& coefficient : symmetric_) ring_.square(coefficient);
    }
  }

  Residues ring_;
  // Of the x^(2^i), for the block of i that starts at `first_`.
  std::array<Residues::Element, kBlock> symmetric_;
  std::size_t first_ = 0;
};

// Each round leaves about a quarter of the moduli. It pays while it is short beside Rabin's test.
bool has_middling_factor(const SparseModulus& modulus) {
  std::size_t most = 4 * static_cast<std::size_t>(sieve_depth(modulus.degree));
  const std::size_t end = modulus.degree / 24;
  if (most > end) return false;
  for (FactorFinder finder(modulus); most <= end; most *= 4) {
    if (finder.finds_factor(most)) return true;
  }
  return false;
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
      if (!has_middling_factor({degree, tail}) && is_irreducible({degree, tail}))
        return {degree, tail};
      report_progress(context, 0);
    }
  }
  throw LimitError("no irreducible polynomial has a short enough tail");
}

}  // namespace lightsout::detail
