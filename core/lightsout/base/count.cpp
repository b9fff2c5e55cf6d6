#include <string_view>
#include <utility>

#include <lightsout/base/count.hpp>
#include <lightsout/base/detail/big_integer.hpp>
#include <lightsout/base/detail/text.hpp>
#include <lightsout/base/error.hpp>

namespace lightsout {
namespace {

using detail::BigInteger;

// Calls `visit(base, exponent)` for each factor of a product such as "2^7*3".
template <class Visit>
void for_each_power(std::string_view product, Visit visit) {
  for (const std::string_view factor : detail::split(product, "*")) {
    const std::vector<std::string_view> parts = detail::split(factor, "^");
    visit(BigInteger(std::string(parts[0])),
          BigInteger(parts.size() > 1 ? std::string(parts[1]) : "1"));
  }
}

bool is_in_powers(const Count& count) { return count.text.find('^') != std::string::npos; }

// The value is at least 2^first, or else below 1; and it is below 2^second.
std::pair<BigInteger, BigInteger> bits_of(const Count& count) {
  if (!is_in_powers(count)) return {-1, 4 * count.text.size()};
  std::pair<BigInteger, BigInteger> bits(-1, 1);
  for_each_power(detail::split(count.text, "-")[0],
                 [&](const BigInteger& base, const BigInteger& exponent) {
                   bits.first += exponent * msb(base);
                   bits.second += exponent * (msb(base - 1) + 1);
                 });
  return bits;
}

}  // namespace

BigInteger detail::value_of(const Count& count) {
  if (!is_in_powers(count)) return BigInteger(count.text);
  const auto product_of = [&](std::string_view term) {
    BigInteger product = 1;
    for_each_power(term, [&](const BigInteger& base, const BigInteger& exponent) {
      if (base > 1 && exponent * msb(base) > 1 << 20)
        throw LimitError(count.text + " is too long to write in full: the limit is 2^20 bits");
      product *= pow(base, static_cast<unsigned>(exponent));
    });
    return product;
  };
  const std::vector<std::string_view> terms = split(count.text, "-");
  return product_of(terms[0]) - (terms.size() > 1 ? product_of(terms[1]) : 0);
}

std::string Count::in_full() const {
  return is_in_powers(*this) ? detail::value_of(*this).str() : text;
}

std::vector<std::uint64_t> Count::words() const {
  std::vector<std::uint64_t> words;
  export_bits(detail::value_of(*this), std::back_inserter(words), 64, false);
  return words;
}

std::strong_ordering compare(const Count& a, const Count& b) {
  if (a == b) return std::strong_ordering::equal;
  if (is_in_powers(a) || is_in_powers(b)) {
    const auto [a_least, a_most] = bits_of(a);
    const auto [b_least, b_most] = bits_of(b);
    if (a_least >= b_most) return std::strong_ordering::greater;
    if (b_least >= a_most) return std::strong_ordering::less;
  }
  return detail::value_of(a).compare(detail::value_of(b)) <=> 0;
}

}  // namespace lightsout
