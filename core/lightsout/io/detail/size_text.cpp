#include <fmt/core.h>

#include <lightsout/base/detail/text.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/io/detail/size_text.hpp>
#include <lightsout/io/numbers.hpp>

namespace lightsout::detail {
namespace {

Stepped values_of_n(std::string_view values) {
  values = trim(values);
  if (!consume(values, "n")) throw InputError("the variable is n, as in for n = 1..50");
  values = trim(values);
  if (!consume(values, "=") && !consume(values, "in"))
    throw InputError("the values of n are missing, as in for n = 1..50");
  const Stepped n = parse_interval(trim(values), 0);
  if (n.taken() > 10'000'000) throw LimitError("a formula takes at most 10^7 values of n");
  return n;
}

}  // namespace

std::string Stepped::text() const {
  return first == last ? std::to_string(first)
         : step == 1   ? fmt::format("{}..{}", first, last)
                       : fmt::format("{}..{}:{}", first, last, step);
}

SizeText SizeText::of(std::string_view given) {
  constexpr std::string_view kTimesSign = "\u00d7";
  constexpr std::string_view kByAntidiagonals = "by antidiagonals";
  std::string text = to_lower(trim(given));
  for (std::size_t at = 0; (at = text.find(kTimesSign, at)) != std::string::npos;) {
    text.replace(at, kTimesSign.size(), "x");
  }
  SizeText size{{}, {}, text.ends_with(kByAntidiagonals)};
  if (size.by_antidiagonals) {
    text.resize(text.size() - kByAntidiagonals.size());
  } else if (const std::size_t at = text.find(" for "); at != std::string::npos) {
    size.n = values_of_n(std::string_view(text).substr(at + 5));
    text.resize(at);
    std::erase_if(text, is_blank);
  } else if (text.find('n') != std::string::npos &&
             text.find_first_not_of("0123456789nx()+-*/^ ") == std::string::npos) {
    throw InputError(fmt::format("the values of n are missing, as in '{} for n = 1..50'", text));
  }
  for (const std::string_view side : split(text, "x")) size.sides.emplace_back(side);
  if (size.sides.size() > 3) throw InputError("a size has at most three sides");
  return size;
}

RangeText RangeText::of(std::string_view text) {
  RangeText range{text, text};
  if (const std::size_t dots = text.find(".."); dots != std::string_view::npos) {
    const std::string_view rest = text.substr(dots + 2);
    const std::size_t colon = rest.find(':');
    range = {text.substr(0, dots), rest.substr(0, colon)};
    if (colon != std::string_view::npos) range.step = rest.substr(colon + 1);
  } else if (text.find('-', 1) != std::string_view::npos &&
             text.find_first_of("^eE*") == std::string_view::npos) {
    // Most who write 100-1 or 1-100 mean a range, so a difference needs a power or a product.
    throw InputError("write a range with two dots, as in 1..100");
  }
  for (const std::string_view part : {range.first, range.last, range.step}) {
    if (trim(part).empty()) throw InputError("a number is missing");
  }
  return range;
}

Stepped parse_interval(std::string_view text, std::uint64_t least) {
  const RangeText range = RangeText::of(text);
  Stepped sides{
      {parse_integer(range.first, least, kMaxSide), parse_integer(range.last, least, kMaxSide)},
      parse_integer(range.step, 1, kMaxSide)};
  if (sides.first > sides.last) {
    throw InputError(
        fmt::format("the range runs backwards, from {} down to {}", sides.first, sides.last));
  }
  sides.last = sides.at(sides.taken() - 1);
  return sides;
}

}  // namespace lightsout::detail
