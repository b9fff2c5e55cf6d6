// Sizes, whole numbers, amounts of memory and times.
#include <lightsout/io/numbers.hpp>
#include <lightsout/io/source.hpp>
#include <lightsout/puzzle/puzzle.hpp>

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
      if (const Grid grid{.shape = shape, .long_side = range.long_side_at(index)}; grid.long_side) {
        const SizeRange again = parse_sizes(size_text(grid)).at(0);
        require(again.has_long_sides() &&
                    sides_of({.shape = again.at(0), .long_side = again.long_side_at(0)}) ==
                        sides_of(grid),
                "a long size reads back");
      } else {
        require(parse_sizes(to_string(shape))[0].at(0) == shape, "a size reads back");
      }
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
