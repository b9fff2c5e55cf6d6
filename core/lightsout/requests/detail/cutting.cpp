#include <algorithm>
#include <cmath>
#include <cstdint>

#include <lightsout/nullity/sieve.hpp>
#include <lightsout/requests/detail/size_order.hpp>

namespace lightsout::requests {

bool is_sieved_whole(const SizeRange& sizes, Topology topology) {
  if (sizes.family) {
    const SizeRange all = sizes.without_family();
    const auto side = [](const Interval& sides) { return static_cast<double>(sides.count()); };
    return side(all.rows) * (all.sides == 1 ? 1 : side(all.cols)) <=
               16 * static_cast<double>(sizes.count()) &&
           (all.rows.last <= std::uint64_t{1} << 32 || sizes.count() > kMostFarSizes) &&
           is_sieved_whole(all, topology);
  }
  const bool by_rows = sizes.rows.count() > sizes.cols.count();
  const Interval& sides = by_rows ? sizes.rows : sizes.cols;
  const bool is_far = sizes.sides == 1 && sizes.count() > kMostFarSizes;
  if (sizes.layers.last > 1 || sizes.count() < 64 ||
      sides.last > (is_far ? most_table_side(2) : std::uint64_t{1} << 32))
    return false;
  if (sizes.sides == 1)
    return squares_have_one_period(topology) && sides.count() > sides.last / 1000;
  return sides.count() > sides.last / 100 && (by_rows ? sizes.cols : sizes.rows).count() <= 1 << 17;
}

std::vector<SizeRange> cut_for_streaming(SizeRange sizes) {
  constexpr std::uint64_t kGrowth = 32;
  std::vector<SizeRange> parts;
  while (!sizes.family && sizes.sides == 1 &&
         sizes.rows.last / kGrowth > sizes.rows.first + 50'000) {
    const Interval last_part{sizes.rows.last / kGrowth + 1, sizes.rows.last};
    parts.insert(parts.begin(), {last_part, last_part, {}, 1});
    sizes.rows.last = sizes.cols.last = last_part.first - 1;
  }
  parts.insert(parts.begin(), sizes);
  return parts;
}

double nominal_search_seconds(const Puzzle& puzzle, Search search) {
  const Grid& grid = *puzzle.grid();
  const Shape& shape = grid.shape;
  const auto cells = static_cast<double>(puzzle.buttons());
  const bool is_whole = !grid.mask && shape.layers == 1;
  const bool is_plus = grid.rule.kind() == Rule::Kind::plus;
  const bool is_row_col = is_whole && grid.rule.kind() == Rule::Kind::row_col;
  if (is_row_col && search == Search::automatic) {
    const std::uint64_t walked = std::min(shape.rows, shape.cols);
    if (shape.rows % 2 == 0 || shape.cols % 2 == 0) return 1e-6 + 1e-9 * cells;
    if (walked > 47 || cells > INT32_MAX) return 0;
    return 1e-4 + std::ldexp(5e-11 * cells / static_cast<double>(walked), static_cast<int>(walked));
  }
  if (!(is_whole && is_plus) && !is_row_col &&
      cells > (is_whole && grid.rule.has_offsets() ? 65'536 : 2'500))
    return 0;
  const auto dimension = static_cast<double>(detail::nullity_by(puzzle, Method::automatic, {1}));
  const bool splits =
      dimension > 24 && is_plus && (search == Search::automatic || search == Search::split);
  return (search == Search::gray ? 2e-8 : 2e-10) *
         std::exp2(std::min(splits ? dimension / 2 + 4 : dimension, 40.0));
}

}  // namespace lightsout::requests
