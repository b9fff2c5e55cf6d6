#include <array>
#include <sstream>

#include <fmt/core.h>

#include <lightsout/base/detail/text.hpp>
#include <lightsout/io/detail/formula_parser.hpp>
#include <lightsout/io/numbers.hpp>

namespace lightsout {

namespace detail {

// Parts may pass 2^64, as in 2^64-1.
std::uint64_t evaluate(std::string_view text, std::optional<std::uint64_t> n, std::uint64_t least,
                       std::uint64_t most) {
  const std::string_view limit = most == UINT64_MAX               ? "2^64-1"
                                 : most == std::uint64_t{1} << 62 ? "2^62"
                                                                  : "";
  return static_cast<std::uint64_t>(
      FormulaParser<__int128_t, 100>(text, n, most, limit).value(least));
}

}  // namespace detail

namespace {

using detail::quoted;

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
  return detail::evaluate(text, std::nullopt, least, most);
}

std::pair<std::uint64_t, std::uint64_t> parse_bounds(std::string_view text) {
  const std::size_t dots = text.find("..");
  if (dots == std::string_view::npos && text.find('-', 1) != std::string_view::npos)
    throw InputError("write a range with two dots, as in 3..6");
  if (text.find(',') != std::string_view::npos)
    throw InputError("give one number, or a range as in 3..6");
  const std::uint64_t first = parse_integer(text.substr(0, dots));
  return {first,
          dots == std::string_view::npos ? first : parse_integer(text.substr(dots + 2), first)};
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
