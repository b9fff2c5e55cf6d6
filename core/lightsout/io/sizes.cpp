#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

#include <lightsout/base/detail/names.hpp>
#include <lightsout/base/detail/text.hpp>
#include <lightsout/io/detail/formula.hpp>
#include <lightsout/io/numbers.hpp>
#include <lightsout/io/sizes.hpp>

namespace lightsout {
namespace {

// An interval, of which every step-th number is taken.
struct Stepped : Interval {
  std::uint64_t step = 1;

  std::uint64_t taken() const { return (last - first) / step + 1; }
  std::uint64_t at(std::uint64_t index) const { return first + step * index; }
  std::string text() const {
    return first == last ? std::to_string(first)
           : step == 1   ? fmt::format("{}..{}", first, last)
                         : fmt::format("{}..{}:{}", first, last, step);
  }
};

std::uint64_t parse_number(std::string_view text, std::uint64_t least) {
  if (detail::trim(text).empty()) throw InputError("a number is missing");
  return parse_integer(text, least, kMaxSide);
}

Stepped parse_interval(std::string_view text, std::uint64_t least = 1) {
  const std::size_t dots = text.find("..");
  if (dots == std::string_view::npos) {
    // Most who write 100-1 or 1-100 mean a range, so a difference needs a power or a product.
    const std::size_t dash = text.find('-', 1);
    if (dash != std::string_view::npos && text.find_first_of("^eE*") == std::string_view::npos) {
      throw InputError(fmt::format("write a range with two dots, as in 1..100"));
    }
    const std::uint64_t side = parse_number(text, least);
    return {{side, side}};
  }
  const std::string_view rest = text.substr(dots + 2);
  const std::size_t colon = rest.find(':');
  Stepped sides{
      {parse_number(text.substr(0, dots), least), parse_number(rest.substr(0, colon), least)},
      colon == std::string_view::npos ? 1 : parse_number(rest.substr(colon + 1), 1)};
  if (sides.first > sides.last) {
    throw InputError(
        fmt::format("the range runs backwards, from {} down to {}", sides.first, sides.last));
  }
  sides.last = sides.at(sides.taken() - 1);
  return sides;
}

std::vector<std::string_view> split_sides(std::string_view text) {
  std::vector<std::string_view> sides = detail::split(text, "x");
  if (sides.size() > 3) throw InputError("a size has at most three sides");
  return sides;
}

SizeRange with_family(SizeRange bounds, SizeFamily family) {
  bounds.family = std::make_shared<const SizeFamily>(std::move(family));
  return bounds;
}

SizeRange parse_product(std::string_view text) {
  const std::vector<std::string_view> texts = split_sides(text);
  std::array<Stepped, 3> sides;
  std::ranges::transform(texts, sides.begin(), [](auto side) { return parse_interval(side); });
  const __uint128_t flat = __uint128_t{sides[0].count()} * sides[1].count();
  if (flat > kMaxSide || flat * sides[2].count() > kMaxSide)
    throw LimitError(fmt::format("{} holds more than 2^62 sizes", detail::quoted(text)));
  const bool squares = texts.size() == 1;
  SizeRange range{sides[0], sides[squares ? 0 : 1], sides[2], static_cast<int>(texts.size())};
  const std::uint64_t count = sides[0].taken() * sides[1].taken() * sides[2].taken();
  if (count == range.count()) return range;

  std::string canonical;
  for (std::size_t i = 0; i < texts.size(); ++i) canonical += (i > 0 ? "x" : "") + sides[i].text();
  const auto at = [sides, squares](std::uint64_t index) {
    const auto& [rows, cols, layers] = sides;
    if (squares) return Shape{rows.at(index), rows.at(index)};
    const std::uint64_t face = index / layers.taken();
    return Shape{rows.at(face / cols.taken()), cols.at(face % cols.taken()),
                 layers.at(index % layers.taken())};
  };
  return with_family(range, {SizeFamily::Kind::steps, canonical, count, at});
}

// Only whole antidiagonals are taken, so that the terms start the sequence of the endless table.
SizeRange parse_antidiagonals(std::string_view text) {
  SizeRange table = parse_product(text);
  if (table.sides == 1) table.sides = 2;
  if (table.family || table.sides != 2)
    throw InputError("antidiagonals take two plain ranges, as in 1..50x1..50 by antidiagonals");
  const std::uint64_t diagonals = std::min(table.rows.count(), table.cols.count());
  table.rows.last = table.rows.first + diagonals - 1;
  table.cols.last = table.cols.first + diagonals - 1;
  if (diagonals > std::uint64_t{1} << 31)
    throw LimitError(fmt::format("{} holds more than 2^62 sizes", detail::quoted(text)));
  const auto before = [](std::uint64_t diagonal) { return diagonal * (diagonal + 1) / 2; };
  const auto at = [table, before](std::uint64_t index) {
    auto diagonal = static_cast<std::uint64_t>(std::sqrt(2 * static_cast<double>(index))) + 1;
    while (before(diagonal) > index) --diagonal;
    const std::uint64_t down = index - before(diagonal);
    return Shape{table.rows.first + down, table.cols.first + diagonal - down};
  };
  return with_family(table, {SizeFamily::Kind::antidiagonals,
                             to_string(table) + " by antidiagonals", before(diagonals), at});
}

SizeRange parse_formula(std::string formula, std::string_view values) {
  values = detail::trim(values);
  if (!detail::consume(values, "n")) throw InputError("the variable is n, as in for n = 1..50");
  values = detail::trim(values);
  if (!detail::consume(values, "=") && !detail::consume(values, "in"))
    throw InputError("the values of n are missing, as in for n = 1..50");
  const Stepped n = parse_interval(detail::trim(values), 0);
  if (n.taken() > 10'000'000) throw LimitError("a formula takes at most 10^7 values of n");

  std::erase_if(formula, detail::is_blank);
  const std::vector<std::string_view> texts = split_sides(formula);
  const auto at =
      [n, sides = std::vector<std::string>(texts.begin(), texts.end())](std::uint64_t index) {
        const auto side = [&](std::size_t i) {
          return detail::evaluate(sides[i], n.at(index), 1, kMaxSide);
        };
        const std::uint64_t rows = side(0);
        return Shape{rows, sides.size() > 1 ? side(1) : rows, sides.size() > 2 ? side(2) : 1};
      };
  const Interval none{kMaxSide, 1};
  SizeRange bounds{none, none, none, static_cast<int>(texts.size())};
  const auto widen = [](Interval& interval, std::uint64_t side) {
    interval = {std::min(interval.first, side), std::max(interval.last, side)};
  };
  for (std::uint64_t index = 0; index < n.taken(); ++index) {
    const Shape shape = at(index);
    widen(bounds.rows, shape.rows), widen(bounds.cols, shape.cols);
    widen(bounds.layers, shape.layers);
  }
  return with_family(bounds, {SizeFamily::Kind::formula, formula + " for n=" + n.text(), n.taken(),
                              at, n.first, n.step});
}

SizeRange parse_range(std::string_view given) {
  constexpr std::string_view kTimesSign = "\u00d7";
  constexpr std::string_view kByAntidiagonals = "by antidiagonals";
  std::string text = detail::to_lower(detail::trim(given));
  for (std::size_t at = 0; (at = text.find(kTimesSign, at)) != std::string::npos;) {
    text.replace(at, kTimesSign.size(), "x");
  }
  if (text.ends_with(kByAntidiagonals))
    return parse_antidiagonals(text.substr(0, text.size() - kByAntidiagonals.size()));
  if (const std::size_t at = text.find(" for "); at != std::string::npos)
    return parse_formula(text.substr(0, at), text.substr(at + 5));
  if (text.find('n') != std::string::npos &&
      text.find_first_not_of("0123456789nx()+-*/^ ") == std::string::npos)
    throw InputError(fmt::format("the values of n are missing, as in '{} for n = 1..50'", text));
  return parse_product(text);
}

}  // namespace

std::vector<SizeRange> parse_sizes(std::string_view text) {
  std::vector<SizeRange> ranges;
  for (const std::string_view part : detail::split(text, ",")) {
    try {
      ranges.push_back(parse_range(part));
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
