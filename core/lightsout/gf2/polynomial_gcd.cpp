// Euclid's algorithm, about 62 degrees to a pass: the leading words decide the steps, and
// carry-less multiplies apply them to the whole polynomials.
#include <array>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/gf2/polynomial.hpp>

#include "kernels/dispatch.hpp"

namespace lightsout {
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
