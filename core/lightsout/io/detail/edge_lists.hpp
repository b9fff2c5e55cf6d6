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

/// The vertices 1 to `count`, if they fit in memory.
std::vector<std::uint64_t> numbers_from_one(const Input& input, std::uint64_t count,
                                            const Context& context);

}  // namespace lightsout::detail
