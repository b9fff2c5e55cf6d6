#include <array>
#include <sstream>

#include <fmt/core.h>

#include <lightsout/base/detail/names.hpp>
#include <lightsout/base/detail/text.hpp>
#include <lightsout/io/numbers.hpp>

namespace lightsout {
namespace {

using detail::consume;
using detail::quoted;

std::string limit_text(std::uint64_t limit) {
  if (limit == UINT64_MAX) return "2^64-1";
  return limit == std::uint64_t{1} << 62 ? "2^62" : std::to_string(limit);
}

// sum = product {("+" | "-") product}; product = power {"*" power};
// power = digits "^" digits | digits ["." digits] "e" digits | digits.
class IntegerParser {
 public:
  IntegerParser(std::string_view text, std::uint64_t most)
      : text_(text), rest_(text), most_(most) {}

  __int128_t sum() && {
    __int128_t value = consume(rest_, "-") ? -product() : product();
    while (!rest_.empty()) {
      const bool minus = consume(rest_, "-");
      if (!minus && !consume(rest_, "+")) reject();
      value = bounded(minus ? value - product() : value + product());
    }
    return value;
  }

  [[noreturn]] void too_large() const {
    throw InputError(
        fmt::format("{} is too large: the limit is {}", quoted(text_), limit_text(most_)));
  }

 private:
  [[noreturn]] void reject() const {
    throw InputError(
        fmt::format("{} is not a whole number such as 25, 1e6 or 2^20-1", quoted(text_)));
  }

  // Parts may pass 2^64, as in 2^64-1, but never come near overflowing.
  __int128_t bounded(__int128_t value) const {
    if (value >> 100 != 0 && value >> 100 != -1) too_large();
    return value;
  }

  __int128_t times(__int128_t a, __int128_t b) const {
    if (b != 0 && a > (__int128_t{1} << 100) / b) too_large();
    return a * b;
  }

  __int128_t digits(__int128_t value = 0) {
    if (rest_.empty() || !detail::is_digit(rest_.front())) reject();
    for (; !rest_.empty() && detail::is_digit(rest_.front()); rest_.remove_prefix(1)) {
      value = times(value, 10) + (rest_.front() - '0');
    }
    return value;
  }

  __int128_t scaled(__int128_t value, __int128_t base, __int128_t exponent) const {
    for (; exponent > 0 && value != 0 && base != 1; --exponent) value = times(value, base);
    return value;
  }

  __int128_t power() {
    __int128_t value = digits();
    if (consume(rest_, "^")) return scaled(1, value, digits());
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
    __int128_t value = power();
    while (consume(rest_, "*")) value = times(value, power());
    return value;
  }

  std::string_view text_;
  std::string_view rest_;
  std::uint64_t most_;
};

// A positive number times the one of `units` that follows it; 0 if the text is anything else.
template <class Units>
double parse_quantity(std::string_view text, const Units& units) {
  // A stream, since not every standard library has from_chars for doubles.
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789.eE+-"));
  std::istringstream stream{std::string(digits)};
  stream.imbue(std::locale::classic());
  double number = 0;
  if (!(stream >> number) || !stream.eof() || number <= 0) return 0;
  const std::string unit = detail::to_lower(detail::trim(text.substr(digits.size())));
  for (const auto& [names, factor] : units) {
    for (const std::string_view name : detail::split(names, " ")) {
      if (name == unit) return number * factor;
    }
  }
  return 0;
}

}  // namespace

std::uint64_t parse_integer(std::string_view text, std::uint64_t least, std::uint64_t most) {
  text = detail::trim(text);
  const __int128_t value = IntegerParser(text, most).sum();
  if (value > most) IntegerParser(text, most).too_large();
  if (value < least) {
    throw InputError(fmt::format("{} is too small: the least is {}", quoted(text), least));
  }
  return static_cast<std::uint64_t>(value);
}

std::uint64_t parse_bytes(std::string_view text) {
  constexpr auto kUnits = std::to_array<detail::Named<double>>({{" b", 1},
                                                                {"k kb kib", 0x1p10},
                                                                {"m mb mib", 0x1p20},
                                                                {"g gb gib", 0x1p30},
                                                                {"t tb tib", 0x1p40}});
  const double bytes = parse_quantity(text, kUnits);
  if (bytes < 1 || bytes > 0x1p62) {
    throw InputError(fmt::format("{} is not an amount of memory such as 512M or 8G", quoted(text)));
  }
  return static_cast<std::uint64_t>(bytes);
}

double parse_seconds(std::string_view text) {
  constexpr auto kUnits = std::to_array<detail::Named<double>>(
      {{"ms", 1e-3}, {" s", 1}, {"m min", 60}, {"h", 3600}, {"d", 86400}});
  const double seconds = parse_quantity(text, kUnits);
  if (seconds <= 0) {
    throw InputError(fmt::format("{} is not a time such as 90s, 15m or 2h", quoted(text)));
  }
  return seconds;
}

}  // namespace lightsout
