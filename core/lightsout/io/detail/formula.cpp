// sum     = ["-"] product {("+" | "-") product}
// product = power {["*" | "/"] power}
// power   = atom ["^" atom] | digits ["." digits] "e" digits
// atom    = digits | "n" | "(" sum ")"
//
// A plain number has no n, brackets or division.
#include <fmt/core.h>

#include <lightsout/base/detail/names.hpp>
#include <lightsout/base/detail/text.hpp>
#include <lightsout/io/detail/formula.hpp>

namespace lightsout::detail {
namespace {

std::string limit_text(std::uint64_t limit) {
  if (limit == UINT64_MAX) return "2^64-1";
  return limit == std::uint64_t{1} << 62 ? "2^62" : std::to_string(limit);
}

class FormulaParser {
 public:
  FormulaParser(std::string_view text, std::optional<std::uint64_t> n, std::uint64_t most)
      : text_(text), rest_(text), n_(n), most_(most) {}

  std::uint64_t value(std::uint64_t least) && {
    const __int128_t result = sum();
    if (!rest_.empty()) reject();
    if (result > most_) too_large();
    if (result < least) fail(fmt::format("is too small: the least is {}", least));
    return static_cast<std::uint64_t>(result);
  }

 private:
  [[noreturn]] void fail(std::string_view cause) const {
    throw InputError(fmt::format("{}{} {}", n_ ? fmt::format("at n = {}, ", *n_) : "",
                                 detail::quoted(text_), cause));
  }

  [[noreturn]] void too_large() const { fail("is too large: the limit is " + limit_text(most_)); }

  [[noreturn]] void reject() const {
    throw InputError(detail::quoted(text_) +
                     (n_ ? " is not a formula such as 2n+1, n(n+1)/2 or 2^n-1"
                         : " is not a whole number such as 25, 1e6 or 2^20-1"));
  }

  // Parts may pass 2^64, as in 2^64-1, but never come near overflowing.
  __int128_t bounded(__int128_t value) const {
    if (value >> 100 != 0 && value >> 100 != -1) too_large();
    return value;
  }

  __int128_t times(__int128_t a, __int128_t b) const {
    const auto size = [](__int128_t value) { return value < 0 ? -value : value; };
    if ((size(a) | size(b)) >> 50 != 0 && b != 0 && size(a) > (__int128_t{1} << 100) / size(b))
      too_large();
    return a * b;
  }

  __int128_t digits(__int128_t value = 0) {
    if (rest_.empty() || !is_digit(rest_.front())) reject();
    for (; !rest_.empty() && is_digit(rest_.front()); rest_.remove_prefix(1)) {
      value = times(value, 10) + (rest_.front() - '0');
    }
    return value;
  }

  __int128_t scaled(__int128_t value, __int128_t base, __int128_t exponent) const {
    if (exponent < 0) fail("has a negative exponent");
    if (base == -1) exponent %= 2;
    for (; exponent > 0 && value != 0 && base != 1; --exponent) value = times(value, base);
    return value;
  }

  bool starts_with_symbol() const {
    return n_ && (rest_.starts_with('n') || rest_.starts_with('('));
  }

  __int128_t atom() {
    constexpr int kDeepest = 32;
    if (!starts_with_symbol()) return digits();
    if (consume(rest_, "n")) return *n_;
    rest_.remove_prefix(1);
    if (++depth_ > kDeepest) reject();
    const __int128_t value = sum();
    if (!consume(rest_, ")")) reject();
    --depth_;
    return value;
  }

  __int128_t power() {
    const bool is_number = !starts_with_symbol();
    __int128_t value = atom();
    if (consume(rest_, "^")) return scaled(1, value, atom());
    if (!is_number) return value;
    std::size_t decimals = 0;
    if (consume(rest_, ".")) {
      decimals = rest_.size();
      value = digits(value);
      decimals -= rest_.size();
    }
    __int128_t exponent = 0;
    if (consume(rest_, "e") || consume(rest_, "E")) {
      consume(rest_, "+");
      exponent = digits();
    }
    if (exponent < decimals) reject();
    return scaled(value, 10, exponent - decimals);
  }

  __int128_t product() {
    for (__int128_t value = power();;) {
      if (consume(rest_, "*") || starts_with_symbol()) {
        value = times(value, power());
      } else if (n_ && consume(rest_, "/")) {
        const __int128_t divisor = power();
        if (divisor == 0 || value % divisor != 0) fail("is not a whole number");
        value /= divisor;
      } else {
        return value;
      }
    }
  }

  __int128_t sum() {
    __int128_t value = consume(rest_, "-") ? -product() : product();
    for (bool minus = false; (minus = consume(rest_, "-")) || consume(rest_, "+");)
      value = bounded(minus ? value - product() : value + product());
    return value;
  }

  std::string_view text_;
  std::string_view rest_;
  std::optional<std::uint64_t> n_;
  std::uint64_t most_;
  int depth_ = 0;
};

}  // namespace

std::uint64_t evaluate(std::string_view text, std::optional<std::uint64_t> n, std::uint64_t least,
                       std::uint64_t most) {
  return FormulaParser(trim(text), n, most).value(least);
}

}  // namespace lightsout::detail
