// Sizes, whole numbers, amounts of memory and times.
#include <lightsout/io/numbers.hpp>
#include <lightsout/io/sizes.hpp>
#include <lightsout/runs/detail/sweeps/long_sizes.hpp>

#include "tests/fuzz/support/fuzz.hpp"

namespace lightsout::fuzz {

const Target kSizesTarget("sizes", [](std::string_view data) {
  std::vector<SizeRange> ranges;
  accepts([&] { ranges = parse_sizes(data); });
  for (const SizeRange& range : ranges) {
    require(range.count() >= 1 && range.count() <= kMaxSide, "a range holds 1 to 2^62 sizes");
    for (const std::uint64_t index : {std::uint64_t{0}, range.count() / 2, range.count() - 1}) {
      const Shape shape = range.at(index);
      require(range.family || range.index_of(shape) == index, "a size is found at its index");
      require(shape.rows - range.rows.first < range.rows.count() &&
                  shape.cols - range.cols.first < range.cols.count(),
              "a size lies within its bounds");
      require(index > 0 || parse_sizes(to_string(range))[0].at(range.count() - 1) ==
                               range.at(range.count() - 1),
              "a range reads back");
      require(parse_shape(to_string(shape)) == shape, "a size reads back");
    }
  }

  require(ranges.empty() || !runs::LongSizes::are_in(data), "no size is read in two ways");
  if (runs::LongSizes list;
      runs::LongSizes::are_in(data) && accepts([&] { list = runs::LongSizes::parse(data); })) {
    for (const auto& [sides, length] : {list.sizes.front(), list.sizes.back()}) {
      const runs::LongSize again = runs::LongSizes::parse(sides[0] + "x" + sides[1]).sizes.at(0);
      require(again.sides == sides && again.length == length, "a long size reads back");
    }
  }

  if (std::uint64_t value = 0; accepts([&] { value = parse_integer(data); })) {
    require(parse_integer(std::to_string(value), value, value) == value, "a number reads back");
    require(value == 0 || !accepts([&] { parse_integer(data, 0, value - 1); }), "a bound holds");
  }
  accepts([&] { require(parse_bytes(data) - 1 < kMaxSide, "memory is 1 to 2^62 bytes"); });
  accepts([&] { require(parse_seconds(data) > 0, "a time is positive"); });
});

}  // namespace lightsout::fuzz
