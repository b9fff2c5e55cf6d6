// Euclid's algorithm, about 62 degrees to a pass: the leading words decide the steps, and
// carry-less multiplies apply them to the whole polynomials.
#include <array>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/gf2/polynomial.hpp>

#include "kernels/dispatch.hpp"

namespace lightsout {
namespace {

// The degree plus one, given that the words from `words` on are zero.
std::size_t bit_length(const std::vector<Word>& a, std::size_t words) {
  while (words > 0 && a[words - 1] == 0) --words;
  return words == 0 ? 0 : words * kWordBits - std::countl_zero(a[words - 1]);
}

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

}  // namespace

Polynomial gcd(const Polynomial& a, const Polynomial& b, const Context& context) {
  const kernels::Table& table = kernels::active();
  const std::size_t all_words = std::max(a.words().size(), b.words().size());
  const auto padded = [&](const Polynomial& p) {
    std::vector<Word> words(whole_lines(all_words));
    std::copy(p.words().begin(), p.words().end(), words.begin());
    return words;
  };
  std::vector<Word> u = padded(a);
  std::vector<Word> v = padded(b);
  for (std::size_t words = all_words, pass = 1;; ++pass) {
    std::size_t u_length = bit_length(u, words);
    std::size_t v_length = bit_length(v, words);
    if (u_length < v_length) {
      std::swap(u, v);
      std::swap(u_length, v_length);
    }
    if (v_length == 0) return Polynomial(std::move(u));
    words = words_for(u_length);

    if (u_length - v_length < kWordBits / 2) {
      const kernels::PairMap steps =
          table.euclid_steps(leading_words(u, u_length).data(), leading_words(v, u_length).data());
      table.map_pair(u.data(), v.data(), whole_lines(words), steps);
    } else {
      const auto used = [words](const std::vector<Word>& p) {
        return Polynomial(std::vector(p.data(), p.data() + words));
      };
      const Polynomial rest = used(u) % used(v);
      std::fill_n(u.begin(), words, 0);
      std::copy(rest.words().begin(), rest.words().end(), u.begin());
    }
    if (pass % 256 == 0) {
      const double left = static_cast<double>(words) / static_cast<double>(all_words);
      detail::report_progress(context, 1 - left * left);
    }
  }
}

}  // namespace lightsout
