#pragma once

#include <optional>
#include <string>

#include <lightsout/base/context.hpp>
#include <lightsout/io/input.hpp>
#include <lightsout/puzzle/graph.hpp>

namespace lightsout {

/// Reads graphs in graph6 or sparse6, one to a line, holding only the current one in memory.
/// Blank lines, lines that start with '#', and the formats' headers are passed over.
class GraphReader {
 public:
  explicit GraphReader(Input input, Context context = {});

  /// The next graph, or nothing at the end. `text`, if given, receives it as the file has it.
  /// Throws InputError on a damaged line, and LimitError on a graph too large for the memory.
  std::optional<Graph> next(std::string* text = nullptr);

  const Input& input() const { return input_; }

 private:
  Input input_;
  Context context_;
};

}  // namespace lightsout
