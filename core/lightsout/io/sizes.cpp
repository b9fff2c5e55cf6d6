#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

#include <lightsout/base/detail/names.hpp>
#include <lightsout/base/detail/text.hpp>
#include <lightsout/io/detail/formula.hpp>
#include <lightsout/io/detail/size_text.hpp>
#include <lightsout/io/sizes.hpp>

namespace lightsout {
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

SizeRange parse_range(std::string_view text) {
  const auto [sides, n, by_antidiagonals] = SizeText::of(text);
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

Shape parse_shape(std::string_view text) {
  const std::vector<SizeRange> ranges = parse_sizes(text);
  if (ranges.size() != 1 || ranges[0].count() != 1) {
    throw InputError(fmt::format("{} is several sizes, where one is needed", detail::quoted(text)));
  }
  return ranges[0].at(0);
}

}  // namespace lightsout
