// One coefficient of the element's powers is a sequence whose shortest recurrence is the minimal
// polynomial. Shoup's baby and giant steps give 2D terms in about 3 sqrt(D) multiplications.
#include <cmath>

#include <lightsout/gf2/bit_matrix.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/gf2/detail/polynomials.hpp>
#include <lightsout/gf2/linear.hpp>

#include "kernels/dispatch.hpp"

namespace lightsout::detail {
namespace {

// The first `bits` bits, last first.
BitVector reversed(std::span<const Word> words, std::size_t bits) {
  std::vector<Word> mirror(words_for(bits));
  for (std::size_t i = 0; i < std::min(words.size(), mirror.size()); ++i) {
    mirror[mirror.size() - 1 - i] = __builtin_bswap64(reverse_each_byte(words[i]));
  }
  BitVector result(bits);
  add_bits(result.words(), 0, mirror, mirror.size() * kWordBits - bits, bits);
  return result;
}

// Bit j is the top coefficient of x^j a, which is that of x^(-1-j) in a / modulus. As
// 1 / (x^D + tail) = x^-D (1 + tail / x^D + ...), the expansion takes only a few short products.
BitVector top_coefficients(const Residues& field, const Residues::Element& a) {
  const auto [degree, tail] = field.modulus();
  Polynomial expansion;
  for (Polynomial term = field.polynomial(a); !term.is_zero();) {
    expansion += term;
    const Polynomial product = term * Polynomial({tail});
    term = Polynomial({bits_at(product.words(), degree)});
  }
  return reversed(expansion.words(), degree);
}

BitVector top_coefficients_of_powers(Residues& field, const Residues::Element& element,
                                     std::size_t count) {
  const auto steps = static_cast<std::size_t>(std::sqrt(static_cast<double>(count))) + 1;
  BitMatrix small_powers(steps, field.modulus().degree);
  Residues::Element stride = field.element(1);
  for (std::size_t i = 0; i < steps; ++i) {
    std::copy_n(stride.begin(), small_powers.row_words(), small_powers.row(i).begin());
    field.multiply(stride, element);
  }
  BitVector terms(count);
  Residues::Element large_power = field.element(1);
  for (std::size_t first = 0; first < count; first += steps) {
    const BitVector part = multiply(small_powers, top_coefficients(field, large_power));
    add_bits(terms.words(), first, part.words(), 0, std::min(steps, count - first));
    field.multiply(large_power, stride);
  }
  return terms;
}

// Berlekamp and Massey's algorithm. Each connection polynomial carries its product with the
// sequence along, so that a discrepancy is just a bit of that.
Polynomial shortest_recurrence(const BitVector& terms) {
  struct Register {
    std::vector<Word> connection;
    std::vector<Word> product;
  };
  const auto add_multiple = kernels::active().add_multiple;
  const std::size_t words = terms.words().size();
  Register current{std::vector<Word>(words + 2), std::vector<Word>(words + 2)};
  current.connection[0] = 1;
  std::copy_n(terms.words().begin(), words, current.product.begin());
  Register earlier = current;
  Register saved;
  std::size_t length = 0;
  for (std::size_t n = 0, lag = 1; n < terms.size(); ++n, ++lag) {
    if ((bits_at(current.product, n) & 1) == 0) continue;
    const bool lengthens = 2 * length <= n;
    if (lengthens) saved = current, length = n + 1 - length;
    const std::size_t skip = lag / kWordBits;
    const Word shift = Word{1} << (lag % kWordBits);
    add_multiple(&current.connection[skip], earlier.connection.data(),
                 length / kWordBits + 1 - std::min(skip, length / kWordBits), shift);
    const std::size_t from = (n + 1 - lag) / kWordBits;
    add_multiple(&current.product[from + skip], &earlier.product[from], words - from - skip, shift);
    if (lengthens) std::swap(earlier, saved), lag = 0;
  }
  const BitVector recurrence = reversed(current.connection, length + 1);
  return Polynomial({recurrence.words().begin(), recurrence.words().end()});
}

}  // namespace

Polynomial minimal_polynomial(Residues& field, const Residues::Element& element) {
  return shortest_recurrence(
      top_coefficients_of_powers(field, element, 2 * field.modulus().degree));
}

std::vector<Word> series_quotient(const Polynomial& numerator, const Polynomial& denominator,
                                  std::size_t words) {
  // Scaled so that the denominator's first block of words is 1, each block of the remainder is a
  // block of the quotient as it stands.
  const std::size_t block = std::clamp<std::size_t>(
      words / 16, 1, std::max<std::size_t>(256, denominator.words().size()));
  Word first_word = 0;
  for (Word rest = 1; rest != 0;) {
    first_word |= rest & -rest;
    rest ^= denominator.words()[0] << std::countr_zero(rest);
  }
  Polynomial inverse({first_word});
  for (std::size_t known = 1; known < block; known *= 2)
    inverse = low_words(square(inverse) * denominator, std::min(2 * known, block));
  const Polynomial dividend = numerator * inverse;
  const Polynomial feedback = high_words(denominator * inverse, block);
  std::vector<Word> series;
  const std::size_t room =
      std::max(words + 2 * block + feedback.words().size(), dividend.words().size());
  series.reserve(room);
  prefer_huge_pages(series.data(), room * sizeof(Word));
  series.resize(room);
  std::ranges::copy(dividend.words(), series.begin());
  for (std::size_t i = 0; i + block < words; i += block)
    add_product(&series[i + block], {&series[i], block}, feedback.words());
  series.resize(words);
  return series;
}

}  // namespace lightsout::detail
