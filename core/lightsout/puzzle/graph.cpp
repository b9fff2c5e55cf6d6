#include <fmt/core.h>

#include <lightsout/base/error.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/puzzle/detail/index_lists.hpp>
#include <lightsout/puzzle/graph.hpp>

namespace lightsout {

Graph::Graph(std::size_t vertices, std::vector<Edge> edges)
    : vertices_(vertices), edges_(std::move(edges)) {
  if (vertices >= UINT32_MAX) {
    throw LimitError(fmt::format("a graph of {} vertices is past the limit of 2^32-2", vertices));
  }
  for (const auto& [a, b] : edges_) {
    if (a >= vertices || b >= vertices) {
      throw InputError(fmt::format("the edge {}-{} is outside {} vertices", a, b, vertices));
    }
  }
}

Graph::Graph(BitMatrix adjacency) : vertices_(adjacency.rows()), adjacency_(std::move(adjacency)) {
  if (adjacency_.cols() != vertices_) {
    throw InputError(
        fmt::format("an adjacency matrix is square, not {}x{}", vertices_, adjacency_.cols()));
  }
}

std::vector<Graph::Edge> Graph::edges() const {
  std::vector<Edge> edges = edges_;
  for (std::size_t row = 0; row < adjacency_.rows(); ++row)
    detail::for_each_one(adjacency_.row(row),
                         [&](std::size_t col) { edges.emplace_back(row, col); });
  detail::sort_edges(edges);
  return edges;
}

}  // namespace lightsout
