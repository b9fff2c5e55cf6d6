// The formats behind ProblemReader, GraphReader and read_matrix. An input must outlive its source.
#pragma once

#include <array>
#include <functional>
#include <optional>

#include <lightsout/io/detail/cells.hpp>
#include <lightsout/io/graph_reader.hpp>
#include <lightsout/puzzle/puzzle.hpp>

namespace lightsout::detail {

using ProblemSource = std::function<std::optional<Problem>()>;
using Entries = std::vector<IntegerMatrix::Entry>;

/// For any format. If `others` is given, it gets the cells that are neither 0 nor 1, in place of
/// the picture.
ProblemSource open_problems(Input& input, const GridOptions& options, const Context& context,
                            Entries* others = nullptr);
Problem read_only_problem(Input& input, GridOptions options, const Context& context,
                          Entries* others = nullptr);

/// PBM or PNG, by the first bytes; otherwise BoardFormat::automatic. Any other file that is not
/// text throws InputError.
BoardFormat image_format(Input& input);
ProblemSource pbm_source(Input& input, const Context& context);
ProblemSource png_source(Input& input, const ReadOptions& options, const Context& context);

bool is_flip_id(std::string_view line, const ReadOptions& options);
ProblemSource flip_source(Input& input);
bool is_button_list(std::string_view line, const ReadOptions& options);
ProblemSource button_list_source(Input& input);
/// Empty unless the text starts as a toy's net does, and not as a rectangle.
ProblemSource net_source(Input& input, GridOptions options);

struct LabelledGraph {
  Graph graph;
  /// What the file calls each vertex. Both are empty if they count from 0.
  std::vector<std::uint64_t> numbers = {};
  std::vector<std::string> names = {};
};

/// Decodes the line that starts with `first`, which stands `indent` characters into it.
Graph read_graph6_line(Input& input, Input::Piece first, std::size_t indent, std::string* text,
                       const Context& context);
/// Whether a trimmed line, or the first 64 KiB or more of it, has the symbols and the length of one
/// of nauty's formats.
bool is_graph6_line(std::string_view line);

/// An edge list, a counted one or adjacency lists. GraphFormat::automatic takes whichever accounts
/// for the whole file, and throws InputError if two do and differ.
LabelledGraph read_vertex_table(Input& input, GraphFormat format);
/// Nothing at the end.
std::optional<LabelledGraph> read_showg(Input& input, const Context& context);
LabelledGraph read_dimacs(Input& input, const Context& context);
LabelledGraph read_matrix_market_graph(Input& input, const Context& context);

/// Whether a line is Matrix Market's first.
bool is_matrix_market_banner(std::string_view line);
/// Whether the first lines are those of an alist file.
bool is_alist(const std::vector<std::string_view>& lines);

/// The least that a job takes for each vertex, with the graph, its puzzle and their labels.
inline constexpr std::uint64_t kBytesPerVertex = 96;
/// For each edge, in a list that may take thrice its length while it grows, and then in the puzzle.
inline constexpr std::uint64_t kBytesPerEdge = 32;

/// Refuses a size that a header claims before anything is allocated for it.
void require_vertices(const Input& input, std::uint64_t count, const Context& context);

/// A graph whose file counts the vertices from `first`.
LabelledGraph numbered_from(std::uint64_t first, std::uint64_t vertices,
                            std::vector<Graph::Edge> edges);

/// Whether arcs are an undirected graph's: each with its reverse, or all upwards, or all downwards.
bool is_undirected(std::vector<Graph::Edge> arcs);
void require_undirected(const std::vector<Graph::Edge>& arcs, const Input& input);

/// The neighbours of each vertex, if the line is sound graph6 with no more vertices than `rows`
/// has. Returns the vertices, or else nothing: `read_graph6_line` then reads it, or names its
/// fault.
std::optional<std::size_t> decode_short_graph6(std::string_view line,
                                               std::array<std::uint32_t, 32>& rows);

}  // namespace lightsout::detail
