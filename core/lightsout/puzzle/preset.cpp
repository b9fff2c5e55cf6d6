#include <array>

#include <lightsout/base/detail/text.hpp>
#include <lightsout/puzzle/game.hpp>

namespace lightsout {
namespace {

Game classic() { return Game(Puzzle(Grid{{5, 5}})); }

Game mini() { return Game(Puzzle(Grid{{4, 4}, {}, Topology::torus})); }

// A toy's lights are its buttons, and have the same numbers.
Game numbered_toy(const Puzzle& puzzle, const std::vector<std::uint64_t>& numbers) {
  const Labels labels(Layout::of_lights(puzzle), numbers);
  return {puzzle, labels, labels};
}

// Lights are neighbours when their centres are close. In half steps from the cube's centre, that
// is a squared distance of 4 within a face, and of 2 across an edge.
Game cube() {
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
  return numbered_toy(Puzzle(Graph(54, edges)).drawn_as(Figure::cube), numbers);
}

// An icosahedron: a pole, two rings of five, and the other pole.
Game orbix() {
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
  Game game = Game::numbered(
      Puzzle(Graph(12, edges), Rule(Rule::Kind::neighbours)).drawn_as(Figure::orbix), 1);
  game.target = game.lights.layout().all_on();
  return game;
}

Game merlin() {
  Game game =
      numbered_toy(Puzzle(Grid{{3, 3}, Rule(Rule::Kind::merlin)}), {7, 8, 9, 4, 5, 6, 1, 2, 3});
  game.target = BitMatrix::from_strings({"111", "101", "111"});
  return game;
}

Game brain_teaser() {
  Game game = merlin();
  game.only = Restriction::lit;
  return game;
}

Game lights_out_2000() { return Game(Puzzle(Grid{{5, 5}}), 3); }

Game alien_tiles() { return Game(Puzzle(Grid{{7, 7}, Rule(Rule::Kind::row_col)}), 4); }

constexpr auto kPresets =
    std::to_array<detail::Named<Game (*)()>>({{"classic", classic},
                                              {"mini", mini},
                                              {"cube", cube},
                                              {"orbix", orbix},
                                              {"merlin", merlin},
                                              {"brain-teaser", brain_teaser},
                                              {"lights-out-2000", lights_out_2000},
                                              {"alien-tiles", alien_tiles}});

}  // namespace

Game Game::preset(std::string_view name) {
  return detail::find_named(kPresets, name, "preset").value();
}

std::vector<std::string_view> preset_names() { return detail::names_in(kPresets); }

}  // namespace lightsout
