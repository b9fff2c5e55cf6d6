// The readers behind GraphReader and read_matrix, but for graph6.
#pragma once

#include <lightsout/io/graph_reader.hpp>
#include <lightsout/io/picture.hpp>
#include <lightsout/puzzle/puzzle.hpp>

namespace lightsout::detail {

struct LabelledGraph {
  Graph graph;
  /// What the file calls each vertex. Both are empty if they count from 0.
  std::vector<std::uint64_t> numbers = {};
  std::vector<std::string> names = {};
};

/// The format that the first lines show, none of which is consumed. A table of vertices that does
/// not say what it is gets GraphFormat::automatic. Throws InputError on a format that is not read.
GraphFormat detect_graph_format(Input& input);

/// An edge list, a counted one or adjacency lists. GraphFormat::automatic takes whichever accounts
/// for the whole file, and throws InputError if two do and differ.
LabelledGraph read_vertex_table(Input& input, GraphFormat format);
/// Nothing at the end.
std::optional<LabelledGraph> read_showg(Input& input, const Context& context);
LabelledGraph read_dimacs(Input& input, const Context& context);
LabelledGraph read_matrix_market_graph(Input& input, const Context& context);
/// Throws InputError unless the picture is square and symmetric.
LabelledGraph graph_of_matrix(Picture picture, const Input& input);

/// Whether a line is Matrix Market's first.
bool is_matrix_market_banner(std::string_view line);
/// Whether the first lines are those of an alist file.
bool is_alist(const std::vector<std::string_view>& lines);
Puzzle read_alist(Input& input, const Context& context);

enum class MatrixFormat { rows, image, matrix_market, alist };
/// By the first lines, none of which is consumed.
MatrixFormat matrix_format(Input& input);

struct MatrixMarketSummary {
  std::uint64_t rows;
  std::uint64_t cols;
  /// Whether an entry that stands twice is one entry. Otherwise values add up.
  bool repeats_count_once;
};
/// Calls `visit(row, col, text, negated)` for each entry that is not zero, and for its mirror
/// image. An InputError from it gets the line in front.
MatrixMarketSummary read_matrix_market_entries(
    Input& input, const Context& context,
    const std::function<void(std::size_t, std::size_t, std::string_view, bool)>& visit);

/// The least that a job takes for each vertex, with the graph, its puzzle and their labels.
inline constexpr std::uint64_t kBytesPerVertex = 96;
/// For each edge, in a list that may take thrice its length while it grows, and then in the puzzle.
inline constexpr std::uint64_t kBytesPerEdge = 32;

/// Refuses a size that a header claims before anything is allocated for it.
void require_vertices(const Input& input, std::uint64_t count, const Context& context);

/// A graph whose file counts the vertices from `first`.
LabelledGraph numbered_from(std::uint64_t first, std::uint64_t vertices,
                            std::vector<Graph::Edge> edges);

/// Whether arcs are those of an undirected graph: each with its reverse, or none.
bool is_undirected(std::vector<Graph::Edge> arcs);

}  // namespace lightsout::detail
