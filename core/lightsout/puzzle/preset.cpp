#include <array>

#include <lightsout/base/detail/names.hpp>
#include <lightsout/puzzle/detail/coloured_toys.hpp>
#include <lightsout/puzzle/preset.hpp>

namespace lightsout {
namespace {

Preset lights_out(const Grid& grid) {
  const Puzzle puzzle(grid);
  return {puzzle, Labels(Layout::of_lights(puzzle)), Board(grid.shape.rows, grid.shape.cols)};
}

Preset classic() { return lights_out({{5, 5}}); }

Preset mini() { return lights_out({{4, 4}, {}, Topology::torus}); }

// Lights are neighbours when their centres are close. In half steps from the cube's centre, that
// is a squared distance of 4 within a face, and of 2 across an edge.
Preset cube() {
  using Vector = std::array<int, 3>;
  struct Face {
    Vector outward, down, right;
  };
  constexpr std::array<Face, 6> kFaces = {{{{0, 0, 1}, {0, 1, 0}, {1, 0, 0}},
                                           {{0, 1, 0}, {0, 0, -1}, {1, 0, 0}},
                                           {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
                                           {{0, 0, -1}, {-1, 0, 0}, {0, -1, 0}},
                                           {{0, -1, 0}, {-1, 0, 0}, {0, 0, 1}},
                                           {{-1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}};
  std::vector<Vector> centres;
  std::vector<std::uint64_t> numbers;
  std::vector<Graph::Edge> edges;
  for (std::uint32_t light = 0; light < 54; ++light) {
    const auto& [outward, down, right] = kFaces[light / 9];
    const int cell = static_cast<int>(light % 9);
    Vector centre{};
    for (std::size_t a = 0; a < 3; ++a) {
      centre[a] = 3 * outward[a] + 2 * (cell / 3 - 1) * down[a] + 2 * (cell % 3 - 1) * right[a];
    }
    for (std::uint32_t other = 0; other < light; ++other) {
      int distance = 0;
      for (std::size_t a = 0; a < 3; ++a) {
        distance += (centre[a] - centres[other][a]) * (centre[a] - centres[other][a]);
      }
      if (distance <= 4) edges.emplace_back(light, other);
    }
    centres.push_back(centre);
    numbers.push_back(light / 9 * 10 + light % 9 + 1);
  }
  const Puzzle puzzle = Puzzle(Graph(54, edges)).drawn_as(Figure::cube);
  return {puzzle, Labels(Layout::of_lights(puzzle), numbers), Board(1, 54)};
}

// An icosahedron: a pole, two rings of five, and the other pole.
Preset orbix() {
  std::vector<Graph::Edge> edges;
  for (std::uint32_t i = 0; i < 5; ++i) {
    const std::uint32_t next = (i + 1) % 5;
    edges.insert(edges.end(), {{0, 1 + i},
                               {1 + i, 1 + next},
                               {1 + i, 6 + i},
                               {1 + next, 6 + i},
                               {6 + i, 6 + next},
                               {6 + i, 11}});
  }
  const Puzzle puzzle =
      Puzzle(Graph(12, edges), Rule(Rule::Kind::neighbours)).drawn_as(Figure::orbix);
  const Layout layout = Layout::of_lights(puzzle);
  return {puzzle, Labels(layout, 1), layout.all_on()};
}

Preset merlin() {
  const Puzzle puzzle(Grid{{3, 3}, Rule(Rule::Kind::merlin)});
  return {puzzle, Labels(Layout::of_lights(puzzle), {7, 8, 9, 4, 5, 6, 1, 2, 3}),
          Board::from_strings({"111", "101", "111"})};
}

Preset brain_teaser() {
  Preset preset = merlin();
  preset.only = Restriction::lit;
  return preset;
}

}  // namespace

Preset preset_named(std::string_view name) {
  static constexpr auto kPresets =
      std::to_array<detail::Named<Preset (*)()>>({{"classic", classic},
                                                  {"mini", mini},
                                                  {"cube", cube},
                                                  {"orbix", orbix},
                                                  {"merlin", merlin},
                                                  {"brain-teaser", brain_teaser}});
  if (detail::coloured_toy(name) != nullptr)
    throw InputError(std::string(name) + " has more than two states, so it is a modular::Game");
  // The coloured toys are here so that an error lists them too.
  std::vector toys(kPresets.begin(), kPresets.end());
  for (const detail::ColouredToy& toy : detail::kColouredToys) toys.push_back({toy.name, nullptr});
  return detail::find_named(toys, name, "preset").value();
}

}  // namespace lightsout
