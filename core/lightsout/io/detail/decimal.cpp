#include <algorithm>
#include <charconv>
#include <string>

#include <lightsout/base/detail/text.hpp>
#include <lightsout/io/detail/decimal.hpp>

namespace lightsout::detail {

std::optional<std::uint64_t> parse_digits(std::string_view text) {
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

std::optional<Decimal> parse_decimal(std::string_view text) {
  const auto take_sign = [&] { return !consume(text, "+") && consume(text, "-"); };
  const auto take_digits = [&] {
    const std::string_view digits(text.begin(), std::ranges::find_if_not(text, is_digit));
    text.remove_prefix(digits.size());
    return digits;
  };
  const bool negative = take_sign();
  const std::string_view before = take_digits();
  if (text.empty() && !before.empty()) return Decimal{negative, parse_digits(before)};
  const std::string_view after = consume(text, ".") ? take_digits() : "";
  if (before.empty() && after.empty()) return std::nullopt;
  auto exponent = -static_cast<std::int64_t>(after.size());
  if (consume(text, "e") || consume(text, "E")) {
    const bool down = take_sign();
    const auto power = parse_digits(take_digits());
    if (!power || *power > INT32_MAX) return std::nullopt;
    exponent += (down ? -1 : 1) * static_cast<std::int64_t>(*power);
  }
  if (!text.empty()) return std::nullopt;

  if (exponent == -std::ssize(after) && after.find_first_not_of('0') != std::string_view::npos)
    return Decimal{negative, std::nullopt};
  std::string digits = std::string(before).append(after);
  for (; digits.ends_with('0'); digits.pop_back()) ++exponent;
  if (digits.empty()) return Decimal{negative, 0};
  if (exponent < 0 || exponent > 20) return Decimal{negative, std::nullopt};
  return Decimal{negative, parse_digits(digits.append(exponent, '0'))};
}

}  // namespace lightsout::detail
