#include <fmt/core.h>

#include <lightsout/base/detail/names.hpp>
#include <lightsout/base/detail/text.hpp>
#include <lightsout/io/numbers.hpp>
#include <lightsout/io/sizes.hpp>

namespace lightsout {
namespace {

std::uint64_t parse_side(std::string_view text) {
  if (detail::trim(text).empty()) throw InputError("a number is missing");
  return parse_integer(text, 1, kMaxSide);
}

Interval parse_interval(std::string_view text) {
  const std::size_t dots = text.find("..");
  if (dots == std::string_view::npos) {
    // Most who write 100-1 or 1-100 mean a range, so a difference needs a power or a product.
    const std::size_t dash = text.find('-', 1);
    if (dash != std::string_view::npos && text.find_first_of("^eE*") == std::string_view::npos) {
      throw InputError(fmt::format("write a range with two dots, as in 1..100"));
    }
    const std::uint64_t side = parse_side(text);
    return {side, side};
  }
  const Interval interval{parse_side(text.substr(0, dots)), parse_side(text.substr(dots + 2))};
  if (interval.first > interval.last) {
    throw InputError(
        fmt::format("the range runs backwards, from {} down to {}", interval.first, interval.last));
  }
  return interval;
}

SizeRange parse_range(std::string text) {
  constexpr std::string_view kTimesSign = "\u00d7";
  for (std::size_t at = 0; (at = text.find(kTimesSign, at)) != std::string::npos;) {
    text.replace(at, kTimesSign.size(), "x");
  }
  const std::vector<std::string_view> sides = detail::split(text, "xX");
  if (sides.size() > 3) throw InputError("a size has at most three sides");
  const Interval rows = parse_interval(sides[0]);
  const SizeRange range{rows, sides.size() > 1 ? parse_interval(sides[1]) : rows,
                        sides.size() > 2 ? parse_interval(sides[2]) : Interval{},
                        static_cast<int>(sides.size())};
  const __uint128_t flat = __uint128_t{range.rows.count()} * range.cols.count();
  if (range.sides > 1 && (flat > kMaxSide || flat * range.layers.count() > kMaxSide)) {
    throw LimitError(fmt::format("{} holds more than 2^62 sizes", detail::quoted(text)));
  }
  return range;
}

}  // namespace

std::vector<SizeRange> parse_sizes(std::string_view text) {
  std::vector<SizeRange> ranges;
  for (const std::string_view part : detail::split(text, ",")) {
    try {
      ranges.push_back(parse_range(std::string(part)));
    } catch (const InputError& error) {
      throw InputError(
          fmt::format("bad size {}: {}", detail::quoted(part.empty() ? text : part), error.what()));
    }
  }
  return ranges;
}

Shape parse_shape(std::string_view text) {
  const std::vector<SizeRange> ranges = parse_sizes(text);
  if (ranges.size() != 1 || ranges[0].count() != 1) {
    throw InputError(fmt::format("{} is several sizes, where one is needed", detail::quoted(text)));
  }
  return ranges[0].at(0);
}

}  // namespace lightsout
