#include <algorithm>
#include <span>

#include <boost/multiprecision/cpp_int.hpp>

#include <lightsout/io/detail/formula_parser.hpp>
#include <lightsout/io/detail/size_text.hpp>
#include <lightsout/runs/detail/sweeps/long_sizes.hpp>

namespace lightsout::runs {
namespace {

using Side = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                           boost::multiprecision::et_off>;

constexpr std::size_t kMostSizes = 100'000;

void require_few(const Side& count) {
  if (count > kMostSizes)
    throw LimitError("with a side past 2^62, a table holds at most 10^5 sizes");
}

Side side_from(std::string_view text, std::optional<std::uint64_t> n = {}) {
  static const Side most = pow(Side(10), 1000) - 1;
  return detail::FormulaParser<Side, 4096>(text, n, most, "1,000 digits").value(1);
}

std::vector<Side> sides_in(std::string_view text) {
  const auto range = detail::RangeText::of(text);
  const Side first = side_from(range.first);
  const Side last = side_from(range.last);
  const Side step = side_from(range.step);
  if (first > last) throw InputError("the range runs backwards");
  require_few((last - first) / step + 1);
  std::vector<Side> sides;
  for (Side side = first; side <= last; side += step) sides.push_back(side);
  return sides;
}

Shape add_size(LongSizes& list, const Side& rows, const Side& cols) {
  const auto [shorter, longer] = std::minmax(rows, cols);
  if (shorter >= kMaxSide && longer > kMaxSide) throw InputError("only one side may reach 2^62");
  require_few(list.sizes.size() + 1);
  LongSize& size = list.sizes.emplace_back(LongSize{{rows.str(), cols.str()}, {}});
  if (longer > kMaxSide) export_bits(longer, std::back_inserter(size.length), kWordBits, false);
  const auto shortened = [](const Side& side) {
    return side > kMaxSide ? kMaxSide : static_cast<std::uint64_t>(side);
  };
  return {shortened(rows), shortened(cols)};
}

void add_range(LongSizes& list, std::string_view given) {
  const auto [sides, n, by_antidiagonals] = detail::SizeText::of(given);
  if (sides.size() > 2 || by_antidiagonals)
    throw InputError("a table with a side past 2^62 takes no third side, and no antidiagonals");
  std::vector<Shape> shapes;
  if (n) {
    for (std::uint64_t i = 0; i < n->taken(); ++i)
      shapes.push_back(
          add_size(list, side_from(sides[0], n->at(i)), side_from(sides.back(), n->at(i))));
  } else {
    const std::vector<Side> all_cols = sides_in(sides.back());
    for (const Side& rows : sides_in(sides[0])) {
      for (const Side& cols : sides.size() == 1 ? std::span(&rows, 1) : std::span(all_cols))
        shapes.push_back(add_size(list, rows, cols));
    }
  }
  const Interval any{1, kMaxSide};
  const SizeFamily family{
      n ? SizeFamily::Kind::formula : SizeFamily::Kind::steps, std::string(given), shapes.size(),
      [shapes](std::uint64_t index) { return shapes[index]; }, n ? n->first : 1,   n ? n->step : 1};
  list.shortened.push_back({any, any, {}, 2, std::make_shared<const SizeFamily>(family)});
}

// At either end of its range. A formula of sizes seldom turns back, and then its message is true.
bool is_long(std::string_view side, const std::optional<detail::Stepped>& n) {
  const auto passes = [](std::string_view text, std::optional<std::uint64_t> value) {
    try {
      return side_from(text, value) > kMaxSide;
    } catch (const detail::NumberTooLarge&) {
      return true;
    }
  };
  if (n) return passes(side, n->first) || passes(side, n->last);
  const auto range = detail::RangeText::of(side);
  return passes(range.first, {}) || passes(range.last, {});
}

}  // namespace

LongSizes LongSizes::parse(std::string_view text) {
  LongSizes list;
  for (const std::string_view part : detail::split(text, ",")) {
    try {
      add_range(list, part);
    } catch (const InputError& error) {
      throw InputError(
          fmt::format("bad size {}: {}", detail::quoted(part.empty() ? text : part), error.what()));
    }
  }
  return list;
}

bool LongSizes::are_in(std::string_view text) {
  return std::ranges::any_of(detail::split(text, ","), [](std::string_view part) {
    try {
      const detail::SizeText size = detail::SizeText::of(part);
      return size.sides.size() == 2 &&
             is_long(size.sides[0], size.n) != is_long(size.sides[1], size.n);
    } catch (const Error&) {
      return false;
    }
  });
}

}  // namespace lightsout::runs
