#include <algorithm>
#include <numeric>

#include <lightsout/base/detail/disjoint_sets.hpp>
#include <lightsout/requests/detail/graph_columns.hpp>

namespace lightsout::requests {

GraphCounts count_in_graph(const Puzzle& puzzle) {
  std::uint64_t edges = 0;
  std::uint64_t components = puzzle.buttons();
  std::uint64_t leaves = 0;
  std::uint64_t least = puzzle.buttons();
  std::uint64_t most = 0;
  detail::DisjointSets sets(puzzle.buttons());
  puzzle.for_each_button([&](std::size_t vertex, std::span<const std::size_t> others) {
    const std::uint64_t degree = others.size() - std::ranges::count(others, vertex);
    leaves += degree == 1 ? 1 : 0;
    least = std::min(least, degree);
    most = std::max(most, degree);
    for (const std::size_t other : others) {
      if (other >= vertex) continue;
      ++edges;
      components -= sets.join(vertex, other) ? 1 : 0;
    }
  });
  return {edges, components, leaves, least, most};
}

}  // namespace lightsout::requests
