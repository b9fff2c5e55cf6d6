// A sweep with a row for each graph of a stream, in constant memory.
#pragma once

#include <lightsout/io/graph_reader.hpp>

#include "experiments/cli/resources.hpp"
#include "experiments/sweep/stage.hpp"

namespace lightsout::cli {

struct NumberedGraph {
  std::uint64_t number;  ///< from 1
  Graph graph;
  std::string text;  ///< as in the file, if that was asked for
};

/// Appends a graph's row. It is cancelled at the time limit, and the sweep goes on.
using GraphJob = std::function<void(NumberedGraph, const Context&, Rows&)>;

/// With `checksum`, the tasks carry one of the graphs' lines, for an input that has none as a file.
Stage graph_stage(GraphReader reader, bool keep_text, bool checksum, GraphJob job,
                  const Resources& resources);

}  // namespace lightsout::cli
