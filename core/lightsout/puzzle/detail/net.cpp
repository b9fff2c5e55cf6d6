#include <array>

#include <fmt/core.h>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/detail/text.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/puzzle/detail/net.hpp>

namespace lightsout {
namespace {

using detail::Net;

constexpr auto kFigures = std::to_array<detail::Named<Figure>>({{"rectangle", Figure::rectangle},
                                                                {"triangle", Figure::triangle},
                                                                {"hexagon", Figure::hexagon},
                                                                {"cube", Figure::cube},
                                                                {"orbix", Figure::orbix}});

Net polygon_net(Figure figure, std::uint64_t side) {
  BitMatrix mask = detail::polygon_mask(figure, side);
  const std::size_t rows = mask.rows();
  detail::require_memory({}, 8 * static_cast<double>(mask.count()), "drawing the board");
  Net::Face face{"", 0, {}};
  for (std::size_t row = 0; row < rows; ++row) {
    Net::Strip& strip = face.strips.emplace_back();
    detail::for_each_one(mask.row(row),
                         [&](std::size_t col) { strip.places.push_back(row * rows + col); });
    strip.left = rows - strip.places.size();
  }
  return {rows, rows, std::move(mask), 2 * rows, rows, {std::move(face)}};
}

// A cross, as seen from outside. The toy numbers some faces from another corner.
Net cube_net() {
  struct Placed {
    std::string_view name;
    std::size_t number, across, down, quarter_turns;
  };
  constexpr auto kPlaced = std::to_array<Placed>({{"top", 4, 1, 0, 3},
                                                  {"left", 5, 0, 1, 0},
                                                  {"front", 0, 1, 1, 0},
                                                  {"right", 2, 2, 1, 1},
                                                  {"back", 3, 3, 1, 1},
                                                  {"bottom", 1, 1, 2, 0}});
  Net net{1, 54, {}, 30, 12, {}};
  for (const auto& [name, number, across, down, quarter_turns] : kPlaced) {
    net.faces.push_back({name, 4 * down + 1, {3, {8 * across, {}}}});
    for (std::size_t cell = 0; cell < 9; ++cell) {
      std::size_t turned = cell;
      for (std::size_t turn = 0; turn < quarter_turns; ++turn)
        turned = turned % 3 * 3 + 2 - turned / 3;
      net.faces.back().strips[cell / 3].places.push_back(9 * number + turned);
    }
  }
  return net;
}

// Each light of the lower ring touches the two that it stands between.
Net orbix_net() {
  return {1,
          12,
          {},
          12,
          8,
          {{"top", 1, {{4, {0}}}},
           {"upper", 3, {{0, {1, 2, 3, 4, 5}}}},
           {"lower", 5, {{1, {6, 7, 8, 9, 10}}}},
           {"bottom", 7, {{5, {11}}}}}};
}

}  // namespace

Figure figure_named(std::string_view name) {
  return detail::find_named(kFigures, name, "figure").value;
}

std::string_view name_of(Figure figure) { return detail::name_in(kFigures, figure); }

BitMatrix detail::polygon_mask(Figure figure, std::uint64_t side) {
  if (!is_polygon(figure)) throw InputError("a polygon is a triangle or a hexagon");
  if (side == 0 || side > kMaxSide)
    throw InputError(fmt::format("a side of {} is not between 1 and 2^62", side));
  const std::uint64_t rows = figure == Figure::hexagon ? 2 * side - 1 : side;
  require_memory({}, matrix_bytes(static_cast<double>(rows), static_cast<double>(rows)),
                 fmt::format("the {} of side {}", name_of(figure), side));
  BitMatrix mask(rows, rows);
  const BitVector ones(rows, true);
  for (std::size_t row = 0; row < rows; ++row) {
    const std::size_t first = row < side ? side - 1 - row : 0;
    const std::size_t end = row < side ? rows : rows + side - 1 - row;
    add_bits(mask.row(row), first, ones.words(), 0, end - first);
  }
  return mask;
}

Net detail::net_of(Figure figure, std::uint64_t rows) {
  if (is_polygon(figure)) return polygon_net(figure, polygon_side(figure, rows));
  if (figure == Figure::rectangle) throw InputError("only a cube or an Orbix unfolds into a net");
  return figure == Figure::cube ? cube_net() : orbix_net();
}

}  // namespace lightsout
