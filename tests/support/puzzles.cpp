#include "tests/support/puzzles.hpp"

#include <fmt/core.h>

#include <lightsout/puzzle/geometry.hpp>

namespace lightsout::test {
namespace {

Specimen random_grid(Random& random, std::size_t side) {
  const auto specs = every_rule_and_topology({random.between(1, side), random.between(1, side)});
  oracle::GridSpec spec = specs[random.between(0, specs.size() - 1)];
  if (random.chance(30)) {
    spec.rule = "stencil";
    spec.stencil = random.matrix(2 * random.between(0, 3) + 1, 2 * random.between(0, 3) + 1,
                                 random.chance(50) ? 15 : 50);
  } else if (random.chance(20)) {
    spec.rule = random.chance(50) ? "plus" : "neighbours";
    const std::size_t most = side / 2 + 1;
    spec.shape = {random.between(1, most), random.between(1, most), random.between(2, most)};
  }
  if (random.chance(25)) {
    spec.mask = random.matrix(spec.shape.rows * spec.shape.layers, spec.shape.cols, 80);
  }
  return specimen_of(spec);
}

Specimen random_graph(Random& random, std::size_t vertices) {
  const bool closed = random.chance(50);
  BitMatrix matrix(vertices, vertices);
  std::vector<Graph::Edge> edges(random.between(0, 2 * vertices));
  for (auto& [a, b] : edges) {
    a = static_cast<std::uint32_t>(random.between(0, vertices - 1));
    b = static_cast<std::uint32_t>(random.between(0, vertices - 1));
    matrix.set(a, b);
    matrix.set(b, a);
  }
  Graph graph = random.chance(50) ? Graph(vertices, edges) : Graph(matrix);
  for (std::size_t v = 0; closed && v < vertices; ++v) matrix.set(v, v);
  return {Puzzle(std::move(graph), Rule::named(closed ? "plus" : "neighbours")), matrix,
          "the graph " + matrix.to_string()};
}

Specimen random_buttons(Random& random, std::size_t lights, std::size_t buttons) {
  BitMatrix matrix(lights, buttons);
  std::vector<std::vector<std::size_t>> lists(buttons);
  for (std::size_t button = 0; button < buttons; ++button) {
    lists[button].resize(random.between(0, 5));
    for (std::size_t& light : lists[button])
      matrix.flip(light = random.between(0, lights - 1), button);
  }
  return {random.chance(50) ? Puzzle(lights, lists) : Puzzle(matrix), matrix,
          "the buttons " + matrix.to_string()};
}

}  // namespace

Specimen specimen_of(const oracle::GridSpec& spec) {
  Grid grid{spec.shape,
            spec.rule == "stencil" ? Rule::from_stencil(spec.stencil) : Rule::named(spec.rule),
            spec.topology};
  if (spec.mask.rows() > 0) grid.mask = spec.mask;
  return {Puzzle(grid), oracle::matrix_of(spec),
          fmt::format("{} {}, rule {} {}, mask {}", to_string(spec.shape), name_of(spec.topology),
                      spec.rule, spec.stencil.to_string(), spec.mask.to_string())};
}

std::vector<oracle::GridSpec> every_rule_and_topology(const Shape& shape) {
  const BitMatrix asymmetric = BitMatrix::from_strings({"01100", "00110", "10001"});
  std::vector<oracle::GridSpec> specs;
  std::vector<std::string_view> rules = rule_names();
  std::erase_if(rules,
                [](std::string_view rule) { return Rule::named(rule).only_shape().has_value(); });
  rules.emplace_back("stencil");
  for (const std::string_view rule : rules) {
    for (const std::string_view name : topology_names()) {
      const Topology topology = topology_named(name);
      if (rings_of(topology) || rule == "stencil" || Rule::named(rule).has_offsets())
        specs.push_back({shape, std::string(rule), topology, asymmetric});
    }
  }
  return specs;
}

Specimen random_specimen(Random& random, std::size_t side) {
  if (random.chance(75)) return random_grid(random, side);
  if (random.chance(50)) return random_graph(random, random.between(1, side * side));
  return random_buttons(random, random.between(1, side * side), random.between(1, side * side));
}

std::vector<Method> methods_for(const Puzzle& puzzle) {
  std::vector<Method> methods = {Method::automatic, Method::dense, Method::chase};
  const Grid* grid = puzzle.grid();
  if (grid == nullptr || grid->mask || grid->shape.layers > 1 || !rings_of(grid->topology))
    return methods;
  if (grid->rule.kind() == Rule::Kind::plus)
    methods.insert(methods.end(), {Method::gcd, Method::sieve});
  if (grid->rule.kind() == Rule::Kind::row_col) methods.push_back(Method::formula);
  return methods;
}

}  // namespace lightsout::test
