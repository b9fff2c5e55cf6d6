#pragma once

#include <lightsout/puzzle/puzzle.hpp>

#include "tests/support/random.hpp"

namespace lightsout::test {

/// Each vertex hangs from an earlier one among the first `hubs`.
inline Puzzle random_tree(Random& random, std::size_t vertices, std::size_t hubs,
                          const char* rule) {
  std::vector<Graph::Edge> edges;
  for (std::size_t v = 1; v < vertices; ++v)
    edges.emplace_back(v, random.word() % std::min(v, hubs));
  return Puzzle(Graph(vertices, edges), Rule::named(rule));
}

}  // namespace lightsout::test
