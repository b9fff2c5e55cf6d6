// The formats that give one graph to a file, an edge to a line.
#pragma once

#include <lightsout/io/graph_reader.hpp>

namespace lightsout::detail {

struct NumberedEdges {
  Graph graph;
  std::vector<std::uint64_t> numbers;  ///< the file's, for each vertex
};

NumberedEdges read_edge_list(Input& input);
NumberedEdges read_dimacs(Input& input, const Context& context);
NumberedEdges read_matrix_market_graph(Input& input, const Context& context);

/// The least that a job takes for each vertex, with the graph, its puzzle and their labels.
inline constexpr std::uint64_t kBytesPerVertex = 96;
/// For each edge, in a list that may take thrice its length while it grows, and then in the puzzle.
inline constexpr std::uint64_t kBytesPerEdge = 32;

/// Refuses a size that a header claims before anything is allocated for it.
void require_vertices(const Input& input, std::uint64_t count, const Context& context);

/// A graph whose file counts the vertices from 1.
NumberedEdges numbered_from_one(std::uint64_t vertices, std::vector<Graph::Edge> edges);

}  // namespace lightsout::detail
