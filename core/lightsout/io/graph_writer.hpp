#pragma once

#include <string>

#include <lightsout/puzzle/puzzle.hpp>

namespace lightsout {

/// One line of graph6, without its ending. It is sparse6 if the graph has a loop, or has over 62
/// vertices and few edges.
std::string to_graph6(const Graph& graph);

}  // namespace lightsout
