#include <array>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/gf2/detail/polynomials.hpp>
#include <lightsout/gf2/polynomial.hpp>

#include "kernels/dispatch.hpp"

namespace lightsout {
namespace {

// The high word of a b.
Word high_product(Word a, Word b) {
  std::array<Word, 2> product{};
  kernels::active().add_multiple(product.data(), &a, 1, b);
  return product[1];
}

// The quotient of x^128 by x^64 + tail, less its leading term.
Word reciprocal(Word tail) {
  Word quotient = 0;
  Word remainder = tail;
  for (std::size_t step = 0; step < kWordBits; ++step) {
    const Word bit = remainder >> (kWordBits - 1);
    quotient = quotient << 1 | bit;
    remainder = remainder << 1 ^ (tail & -bit);
  }
  return quotient;
}

}  // namespace

Polynomial::Polynomial(std::vector<Word> words) : words_(std::move(words)) { trim(); }

Polynomial Polynomial::from_exponents(std::initializer_list<std::size_t> exponents) {
  std::vector<Word> words(exponents.size() == 0 ? 0 : std::max(exponents) / kWordBits + 1);
  for (const std::size_t e : exponents) words[e / kWordBits] ^= Word{1} << (e % kWordBits);
  return Polynomial(std::move(words));
}

void Polynomial::trim() {
  while (!words_.empty() && words_.back() == 0) words_.pop_back();
}

std::int64_t Polynomial::degree() const {
  if (is_zero()) return -1;
  return static_cast<std::int64_t>(words_.size() * kWordBits) - 1 - std::countl_zero(words_.back());
}

bool Polynomial::coefficient(std::size_t exponent) const {
  return (detail::bits_at(words_, exponent) & 1) != 0;
}

std::string Polynomial::to_string() const {
  std::string text;
  for (std::int64_t e = degree(); e >= 0; --e) {
    if (!coefficient(e)) continue;
    text += text.empty() ? "" : " + ";
    text += e == 0 ? "1" : "x";
    if (e > 1) text.append("^").append(std::to_string(e));
  }
  return text.empty() ? "0" : text;
}

Polynomial& Polynomial::operator+=(const Polynomial& other) {
  if (words_.size() < other.words_.size()) words_.resize(other.words_.size());
  kernels::active().add(words_.data(), other.words_.data(), other.words_.size());
  trim();
  return *this;
}

Polynomial operator*(const Polynomial& a, const Polynomial& b) {
  std::vector<Word> product(a.words().size() + b.words().size());
  detail::add_product(product.data(), a.words(), b.words());
  return Polynomial(std::move(product));
}

Polynomial operator<<(const Polynomial& a, std::size_t shift) {
  if (a.is_zero()) return a;
  std::vector<Word> words(shift / kWordBits + a.words().size() + 1);
  kernels::active().add_multiple(&words[shift / kWordBits], a.words().data(), a.words().size(),
                                 Word{1} << (shift % kWordBits));
  return Polynomial(std::move(words));
}

Polynomial square(const Polynomial& a) {
  std::vector<Word> words(2 * a.words().size());
  kernels::active().square(words.data(), a.words().data(), a.words().size());
  return Polynomial(std::move(words));
}

// Long division with words as digits; the divisor's leading 65 coefficients give each one exactly.
Division divide(const Polynomial& dividend, const Polynomial& divisor) {
  if (divisor.is_zero()) throw InputError("cannot divide by the zero polynomial");
  if (dividend.degree() < divisor.degree()) return {{}, dividend};
  const auto degree = static_cast<std::size_t>(divisor.degree());
  const std::span<const Word> by = divisor.words();
  const Word inverse = reciprocal(degree >= kWordBits ? detail::bits_at(by, degree - kWordBits)
                                                      : by[0] << 1 << (kWordBits - 1 - degree));

  std::vector<Word> quotient((dividend.degree() - degree) / kWordBits + 1);
  std::vector<Word> rest(dividend.words().size() + 1);
  std::copy(dividend.words().begin(), dividend.words().end(), rest.begin());
  for (std::size_t i = quotient.size(); i-- > 0;) {
    const Word top = detail::bits_at(rest, degree + i * kWordBits);
    quotient[i] = top ^ high_product(top, inverse);
    kernels::active().add_multiple(&rest[i], by.data(), by.size(), quotient[i]);
  }
  return {Polynomial(std::move(quotient)), Polynomial(std::move(rest))};
}

Polynomial operator/(const Polynomial& dividend, const Polynomial& divisor) {
  return divide(dividend, divisor).quotient;
}

Polynomial operator%(const Polynomial& dividend, const Polynomial& divisor) {
  return divide(dividend, divisor).remainder;
}

// Euclid's algorithm, about 62 degrees to a pass: the leading words decide the steps, and
// carry-less multiplies apply them to the whole polynomials.

namespace {

// The 128 coefficients below x^length, padded with zeros if there are fewer.
std::array<Word, 2> leading_words(const std::vector<Word>& a, std::size_t length) {
  if (length >= 2 * kWordBits) {
    return {detail::bits_at(a, length - 2 * kWordBits), detail::bits_at(a, length - kWordBits)};
  }
  const __uint128_t top = (__uint128_t{a[1]} << kWordBits | a[0]) << (2 * kWordBits - length);
  return {static_cast<Word>(top), static_cast<Word>(top >> kWordBits)};
}

std::size_t whole_lines(std::size_t words) {
  return detail::divide_up(words, kernels::kLineWords) * kernels::kLineWords;
}

std::vector<Word> padded(const Polynomial& p, std::size_t words) {
  std::vector<Word> result(whole_lines(words));
  std::copy(p.words().begin(), p.words().end(), result.begin());
  return result;
}

Polynomial first_words(const std::vector<Word>& p, std::size_t words) {
  return Polynomial(std::vector(p.data(), p.data() + words));
}

// The cofactor is tracked only if `extended`. No cofactor outgrows the larger polynomial.
ModularGcd euclid(const Polynomial& a, const Polynomial& b, bool extended, const Context& context) {
  const kernels::Table& table = kernels::active();
  const std::size_t all_words = std::max(a.words().size(), b.words().size()) + 1;
  std::vector<Word> u = padded(a, all_words);
  std::vector<Word> v = padded(b, all_words);
  std::vector<Word> u_cofactor =
      extended ? padded(Polynomial({1}), all_words) : std::vector<Word>();
  std::vector<Word> v_cofactor(u_cofactor.size());
  for (std::size_t words = all_words, cofactor_words = 1, unreported = 0;; unreported += words) {
    std::size_t u_length = detail::bit_length({u.data(), words});
    std::size_t v_length = detail::bit_length({v.data(), words});
    if (u_length < v_length) {
      std::swap(u, v);
      std::swap(u_length, v_length);
      std::swap(u_cofactor, v_cofactor);
    }
    if (v_length == 0) return {Polynomial(std::move(u)), Polynomial(std::move(u_cofactor))};
    words = words_for(u_length);

    if (u_length - v_length < kWordBits / 2) {
      const kernels::PairMap steps =
          table.euclid_steps(leading_words(u, u_length).data(), leading_words(v, u_length).data());
      table.map_pair(u.data(), v.data(), whole_lines(words), steps);
      if (extended) {
        cofactor_words = std::min(cofactor_words + 1, all_words);
        table.map_pair(u_cofactor.data(), v_cofactor.data(), whole_lines(cofactor_words), steps);
      }
    } else {
      const auto [quotient, rest] = divide(first_words(u, words), first_words(v, words));
      std::fill_n(u.begin(), words, 0);
      std::copy(rest.words().begin(), rest.words().end(), u.begin());
      if (extended) {
        const Polynomial added = quotient * first_words(v_cofactor, cofactor_words);
        table.add(u_cofactor.data(), added.words().data(), added.words().size());
        cofactor_words = std::max(cofactor_words, added.words().size());
      }
    }
    if (unreported > 1 << 20) {
      unreported = 0;
      const double left = static_cast<double>(words) / static_cast<double>(all_words);
      detail::report_progress(context, 1 - left * left);
    }
  }
}

}  // namespace

Polynomial gcd(const Polynomial& a, const Polynomial& b, const Context& context) {
  return euclid(a, b, false, context).gcd;
}

ModularGcd extended_gcd(const Polynomial& a, const Polynomial& modulus, const Context& context) {
  ModularGcd result = euclid(a % modulus, modulus, true, context);
  result.cofactor = result.cofactor % modulus;
  return result;
}

}  // namespace lightsout
