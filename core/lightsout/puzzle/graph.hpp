#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include <lightsout/gf2/bit_matrix.hpp>

namespace lightsout {

/// An undirected graph on the vertices 0, 1, ... A repeated edge counts once, and a loop makes a
/// vertex its own neighbour.
class Graph {
 public:
  using Edge = std::pair<std::uint32_t, std::uint32_t>;

  /// Throws InputError if an edge names no vertex, and LimitError from 2^32 - 1 vertices on.
  Graph(std::size_t vertices, std::vector<Edge> edges);
  /// From a symmetric matrix. Throws InputError if it is not square.
  explicit Graph(BitMatrix adjacency);

  std::size_t vertices() const { return vertices_; }
  /// Each once, with its greater end first, in rising order.
  std::vector<Edge> edges() const;

 private:
  friend class Puzzle;

  std::size_t vertices_;
  std::vector<Edge> edges_;
  BitMatrix adjacency_;  // Holds the edges instead, unless it is empty.
};

}  // namespace lightsout
