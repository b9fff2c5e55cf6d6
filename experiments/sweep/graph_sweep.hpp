// A sweep with a row for each graph of a stream, in constant memory.
#pragma once

#include <lightsout/io/graph_reader.hpp>

#include "experiments/sweep/runner.hpp"

namespace lightsout::cli {

struct NumberedGraph {
  std::uint64_t number;  ///< from 1
  Graph graph;
  std::string text;  ///< as in the file, if that was asked for
};

/// Appends a graph's row. It is cancelled at the time limit, and the sweep goes on.
using GraphJob = std::function<void(NumberedGraph, const Context&, Rows&)>;

ExitCode sweep_graphs(GraphReader reader, bool keep_text, const GraphJob& job,
                      const Resources& resources, Output& output);

}  // namespace lightsout::cli
