#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include <lightsout/base/context.hpp>
#include <lightsout/io/input.hpp>
#include <lightsout/io/problem_reader.hpp>
#include <lightsout/puzzle/puzzle.hpp>

namespace lightsout {

/// graph6 stands for sparse6 too. docs/formats.md describes each.
enum class GraphFormat {
  automatic,
  graph6,
  edges,
  dimacs,
  matrix_market,
  counted,
  lists,
  adjacency,
  showg
};

/// "auto" names GraphFormat::automatic. Throws an InputError that lists the known names.
GraphFormat graph_format_named(std::string_view name);

/// Reads a file's graphs, holding only the current one in memory. A file may have many in graph6,
/// in sparse6, as showg prints them, or as adjacency lists or matrices.
class GraphReader {
 public:
  explicit GraphReader(Input input, GraphFormat format = GraphFormat::automatic,
                       Context context = {});

  /// The next graph, or nothing at the end. `text`, if given, receives its graph6 or sparse6 line.
  /// Throws InputError on a damaged file, and LimitError on a graph too large for the memory.
  std::optional<Graph> next(std::string* text = nullptr);

  /// Passes over the next graph, and returns false at the end. A graph6 or sparse6 line goes to
  /// `text`, but is neither decoded nor checked.
  bool skip(std::string* text = nullptr);

  /// What the file calls each vertex of the last graph; empty if they count from 0, or have names.
  const std::vector<std::uint64_t>& vertex_numbers() const { return numbers_; }
  /// Their names, in the order in which they first appear, if the file has no numbers for them.
  const std::vector<std::string>& vertex_names() const { return names_; }

  /// Once a graph has been read, the one that was found.
  GraphFormat format() const { return format_; }
  const Input& input() const { return *input_; }

 private:
  void detect_format();
  std::optional<Input::Piece> start_line(std::size_t& indent);

  std::unique_ptr<Input> input_;
  GraphFormat format_;
  Context context_;
  bool started_ = false;
  bool finished_ = false;
  std::function<std::optional<Problem>()> matrices_;
  std::vector<std::uint64_t> numbers_;
  std::vector<std::string> names_;
};

}  // namespace lightsout
