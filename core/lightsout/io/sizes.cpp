#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/core.h>

#include <lightsout/base/detail/big_integer.hpp>
#include <lightsout/base/detail/text.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/io/detail/formula_parser.hpp>
#include <lightsout/io/numbers.hpp>
#include <lightsout/io/source.hpp>
#include <lightsout/puzzle/puzzle.hpp>

namespace lightsout {

namespace detail {

// The grammar of sizes, apart from how large a side may be.

// An interval, of which every step-th number is taken.
struct Stepped : Interval {
  std::uint64_t step = 1;

  std::uint64_t taken() const { return (last - first) / step + 1; }
  std::uint64_t at(std::uint64_t index) const { return first + step * index; }
  std::string text() const;
};

// One range of sizes, as in "5x1..9" or "n x (n+1) for n = 1..50".
struct SizeText {
  // Throws InputError.
  static SizeText of(std::string_view given);

  // Up to three. With `n` they are formulas, and otherwise numbers or ranges.
  std::vector<std::string> sides;
  std::optional<Stepped> n = {};
  bool by_antidiagonals = false;
};

// The parts of a side such as "1..99:2". Without a range, both ends are the number.
struct RangeText {
  // Throws InputError if a part is missing.
  static RangeText of(std::string_view text);

  std::string_view first;
  std::string_view last;
  std::string_view step = "1";
};

// Throws InputError unless it rises from `least` or more to at most 2^62.
Stepped parse_interval(std::string_view text, std::uint64_t least = 1);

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

}  // namespace detail

namespace {

using detail::SizeText;
using detail::Stepped;

SizeRange with_family(SizeRange bounds, SizeFamily family) {
  bounds.family = std::make_shared<const SizeFamily>(std::move(family));
  return bounds;
}

SizeRange parse_product(const std::vector<std::string>& texts, std::string_view text) {
  std::array<Stepped, 3> sides;
  std::ranges::transform(texts, sides.begin(),
                         [](const std::string& side) { return detail::parse_interval(side); });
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
SizeRange parse_antidiagonals(const std::vector<std::string>& texts, std::string_view text) {
  SizeRange table = parse_product(texts, text);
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

SizeRange parse_formula(const std::vector<std::string>& texts, const Stepped& n) {
  std::string formula;
  for (const std::string& side : texts) formula += (&side == texts.data() ? "" : "x") + side;
  const auto at = [n, sides = texts](std::uint64_t index) {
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

using detail::BigInteger;

void require_few(const BigInteger& count) {
  if (count > 100'000) throw LimitError("with a side past 2^62, a range holds at most 10^5 sizes");
}

BigInteger long_side(std::string_view text, std::optional<std::uint64_t> n = {}) {
  static const BigInteger most = pow(BigInteger(10), 1000) - 1;
  return detail::FormulaParser<BigInteger, 4096>(text, n, most, "1,000 digits").value(1);
}

std::vector<BigInteger> long_sides(std::string_view text) {
  const auto range = detail::RangeText::of(text);
  const BigInteger first = long_side(range.first);
  const BigInteger last = long_side(range.last);
  const BigInteger step = long_side(range.step);
  if (first > last) throw InputError("the range runs backwards");
  require_few((last - first) / step + 1);
  std::vector<BigInteger> sides;
  for (BigInteger side = first; side <= last; side += step) sides.push_back(side);
  return sides;
}

// At either end of its range. A formula of sizes seldom turns back, and then its message is true.
bool is_long(std::string_view side, const std::optional<Stepped>& n) {
  const auto passes = [](std::string_view text, std::optional<std::uint64_t> value) {
    try {
      return long_side(text, value) > kMaxSide;
    } catch (const detail::NumberTooLarge&) {
      return true;
    }
  };
  if (n) return passes(side, n->first) || passes(side, n->last);
  const auto range = detail::RangeText::of(side);
  return passes(range.first, {}) || passes(range.last, {});
}

// Words cannot count through these sides, so the sizes are listed.
SizeRange list_long_sizes(const SizeText& size, std::string_view text) {
  const auto& [sides, n, by_antidiagonals] = size;
  if (by_antidiagonals) throw InputError("a side past 2^62 takes no antidiagonals");
  SizeFamily family{n ? SizeFamily::Kind::formula : SizeFamily::Kind::steps,
                    std::string(text),
                    0,
                    {},
                    n ? n->first : 1,
                    n ? n->step : 1};
  std::vector<Shape> shapes;
  const auto add = [&](const BigInteger& rows, const BigInteger& cols) {
    const auto [shorter, longer] = std::minmax(rows, cols);
    if (shorter >= kMaxSide && longer > kMaxSide) throw InputError("only one side may reach 2^62");
    require_few(++family.count);
    family.long_sides.push_back(
        longer > kMaxSide ? std::make_shared<const Count>(Count{longer.str()}) : nullptr);
    shapes.push_back({static_cast<std::uint64_t>(std::min<BigInteger>(rows, kMaxSide)),
                      static_cast<std::uint64_t>(std::min<BigInteger>(cols, kMaxSide))});
  };
  if (n) {
    for (std::uint64_t i = 0; i < n->taken(); ++i)
      add(long_side(sides[0], n->at(i)), long_side(sides[1], n->at(i)));
  } else {
    const std::vector<BigInteger> all_cols = long_sides(sides[1]);
    for (const BigInteger& rows : long_sides(sides[0])) {
      for (const BigInteger& cols : all_cols) add(rows, cols);
    }
  }
  family.at = [shapes](std::uint64_t index) { return shapes[index]; };
  return with_family({{1, kMaxSide}, {1, kMaxSide}, {}, 2}, std::move(family));
}

SizeRange parse_range(std::string_view text) {
  const SizeText size = SizeText::of(text);
  const auto& [sides, n, by_antidiagonals] = size;
  if (sides.size() == 2 && is_long(sides[0], n) != is_long(sides[1], n))
    return list_long_sizes(size, detail::trim(text));
  if (n) return parse_formula(sides, *n);
  return (by_antidiagonals ? parse_antidiagonals : parse_product)(sides, detail::trim(text));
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

}  // namespace lightsout
