#include <algorithm>

#include <lightsout/puzzle/geometry.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/puzzles.hpp"

namespace lightsout::test {
namespace {

using Lists = std::vector<std::vector<std::size_t>>;

Lists hits_by_button(const Grid& grid) {
  Lists lists;
  Geometry(grid.shape, grid.topology, grid.mask)
      .for_each_press(grid.rule, [&](std::size_t button, std::span<const std::size_t> lights) {
        REQUIRE(button == lists.size());
        std::ranges::sort(lists.emplace_back(lights.begin(), lights.end()));
      });
  return lists;
}

}  // namespace

TEST_CASE("a cell that is hit twice is reported twice") {
  CHECK(hits_by_button({{2, 3}, {}, Topology::torus})[0] == Lists::value_type{0, 1, 2, 3, 3});
  CHECK(hits_by_button({{1, 1}, {}, Topology::cylinder}) == Lists{{0, 0, 0}});

  Random random(3);
  for (const Shape shape : {Shape{1, 1}, {1, 4}, {2, 2}, {3, 2}, {4, 5}, {2, 3, 2}, {1, 2, 3}}) {
    for (oracle::GridSpec spec : every_rule_and_topology(shape)) {
      if (shape.layers > 1 && spec.rule != "plus" && spec.rule != "neighbours") continue;
      if (random.chance(30)) spec.mask = random.matrix(shape.rows * shape.layers, shape.cols, 80);
      const Specimen specimen = specimen_of(spec);
      INFO(specimen.description);
      REQUIRE(hits_by_button(*specimen.puzzle.grid()) == oracle::hits_by_button(spec));
    }
  }
}

TEST_CASE("the reverse of any rule has the transposed matrix") {
  std::vector<oracle::GridSpec> specs = every_rule_and_topology({5, 6});
  std::erase_if(specs, [](const auto& spec) { return spec.topology != Topology::grid; });
  specs.push_back({{3, 3}, "merlin"});
  for (const oracle::GridSpec& spec : specs) {
    const Specimen specimen = specimen_of(spec);
    INFO(specimen.description);
    const Rule& rule = specimen.puzzle.grid()->rule;
    const BitMatrix transposed = oracle::transpose(specimen.matrix);
    CHECK(rule.is_symmetric() == (transposed == specimen.matrix));
    CHECK(Puzzle(Grid{spec.shape, rule.reversed()}).matrix() == transposed);
    CHECK(Puzzle(Grid{spec.shape, rule.reversed().reversed()}).matrix() == specimen.matrix);
  }
}

}  // namespace lightsout::test
