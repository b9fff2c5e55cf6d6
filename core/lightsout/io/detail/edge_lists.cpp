// The readings of a table of vertices: edges, edges under a count, adjacency lists, a matrix.
#include <algorithm>
#include <numeric>

#include <fmt/core.h>

#include <lightsout/base/detail/names.hpp>
#include <lightsout/base/detail/text.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/io/detail/vertex_table.hpp>

namespace lightsout::detail {
namespace {

using Tokens = std::span<const Token>;

struct Reading {
  std::vector<Token> ends;
  std::vector<Token> lone;

  void add(Token a, Token b) { ends.insert(ends.end(), {a, b}); }

  bool gives_graph_of(const Reading& other) const { return canonical() == other.canonical(); }

 private:
  // Each vertex stands beside a weight, and each edge lower end first.
  std::vector<std::pair<Token, Token>> canonical() const {
    std::vector<std::pair<Token, Token>> pairs;
    for (const auto* list : {&ends, &lone}) {
      for (const Token vertex : *list) pairs.emplace_back(vertex, VertexTable::kWeight);
    }
    for (std::size_t i = 0; i < ends.size(); i += 2)
      pairs.emplace_back(std::minmax(ends[i], ends[i + 1]));
    std::ranges::sort(pairs);
    pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
    return pairs;
  }
};

bool has_weight(Tokens line) { return std::ranges::count(line, VertexTable::kWeight) > 0; }

Reading as_edges(const VertexTable& table) {
  Reading reading;
  reading.ends.reserve(2 * table.lines());
  for (std::size_t i = 0; i < table.lines(); ++i) {
    if (table[i].size() == 1) reading.lone.push_back(table[i][0]);
    if (table[i].size() > 1) reading.add(table[i][0], table[i][1]);
  }
  return reading;
}

// The counts are "N", "N M", "M N", "N N M", or "N" and "M" on two lines. Edges stand one to a
// line, or as showg -e writes them.
std::optional<Reading> as_counted(const VertexTable& table, const Input& input) {
  if (table.lines() == 0 || table.has_names() || table[0].size() > 3) return std::nullopt;
  const Tokens head = table[0];
  if (has_weight(head) || (head.size() == 3 && head[0] != head[1])) return std::nullopt;
  const std::size_t first = head.size() == 1 && table.lines() > 1 && table[1].size() == 1 ? 2 : 1;
  const std::size_t lines = table.lines() - first;
  Token vertices = head[0];
  Token edges = first == 2 ? table[1][0] : head.size() > 1 ? head.back() : lines;
  std::size_t tokens = 0;
  for (std::size_t i = first; i < table.lines(); ++i) tokens += table[i].size();
  if (vertices == lines && lines > 2 && edges != lines && 2 * edges != lines && 2 * edges != tokens)
    std::swap(vertices, edges);
  const bool in_pairs = edges != lines && 2 * edges != lines;
  if ((in_pairs && tokens != 2 * edges) || vertices >= UINT32_MAX) return std::nullopt;
  Reading reading;
  for (std::size_t i = first; i < table.lines(); ++i) {
    const Tokens line =
        table[i].first(in_pairs ? table[i].size() : std::min<std::size_t>(table[i].size(), 2));
    if (line.size() % 2 != 0 || std::ranges::max(line) > vertices) return std::nullopt;
    reading.ends.insert(reading.ends.end(), line.begin(), line.end());
  }
  const bool from_zero = std::ranges::count(reading.ends, 0) > 0;
  if (from_zero && std::ranges::count(reading.ends, vertices) > 0) return std::nullopt;
  input.require_room(kBytesPerVertex * vertices, "the graph");
  reading.lone.resize(vertices);
  std::iota(reading.lone.begin(), reading.lone.end(), from_zero ? 0 : 1);
  return reading;
}

// Whether the file is graphs, each under its line "N M", perhaps under their number. A contest's
// closing "0 0" is one of them.
bool is_counted_graphs(const VertexTable& table) {
  Token most_edges = 0;
  std::size_t graphs = 0;
  std::size_t i = table[0].size() == 1 ? 1 : 0;
  for (; i < table.lines() && table[i].size() == 2; ++graphs) {
    const Token vertices = table[i][0];
    const Token edges = table[i++][1];
    Token seen = 0;
    for (; seen < edges && i < table.lines(); ++i) {
      // A third number is a weight, and a fourth makes two edges.
      const Tokens ends = table[i].first(table[i].size() / 2 * 2);
      if (ends.empty() || std::ranges::max(ends) > vertices) return false;
      seen += ends.size() / 2;
    }
    if (seen != edges) return false;
    most_edges = std::max(most_edges, edges);
  }
  return i == table.lines() && (table[0].size() == 1 ? table[0][0] == graphs : most_edges > 1);
}

// Line by line, each vertex's neighbours without the vertex itself, counted from 0 or from 1. Lists
// of more than four are too wide to pass for edges anyway.
std::optional<Reading> as_bare_lists(const VertexTable& table) {
  for (const Token first : {0, 1}) {
    const auto fits = [&](std::size_t i) {
      return std::ranges::all_of(table[i], [&](Token other) {
        const Token line = other - first;
        return line < table.lines() && line != i &&
               std::ranges::find(table[line], i + first) != table[line].end();
      });
    };
    std::size_t i = 0;
    while (i < table.lines() && table[i].size() <= 4 && fits(i)) ++i;
    if (i < table.lines()) continue;
    Reading reading;
    for (i = 0; i < table.lines(); ++i) {
      for (const Token other : table[i]) reading.add(i + first, other);
    }
    return reading;
  }
  return std::nullopt;
}

// No vertex heads two lines, no line repeats a vertex, and the arcs are a graph's.
std::optional<Reading> as_lists(const VertexTable& table, bool may_have_loops) {
  Reading reading;
  for (std::size_t i = 0; i < table.lines(); ++i) {
    std::vector<Token> line(table[i].begin() + (may_have_loops ? 1 : 0), table[i].end());
    std::ranges::sort(line);
    if (has_weight(line) || (!may_have_loops && std::ranges::adjacent_find(line) != line.end()))
      return std::nullopt;
    reading.lone.push_back(table[i][0]);
    for (const Token neighbour : table[i].subspan(1)) reading.add(table[i][0], neighbour);
  }
  std::ranges::sort(reading.lone);
  if (std::ranges::adjacent_find(reading.lone) != reading.lone.end()) return std::nullopt;
  std::vector<Graph::Edge> arcs;
  for (std::size_t i = 0; i < reading.ends.size(); i += 2)
    arcs.emplace_back(reading.ends[i], reading.ends[i + 1]);
  return is_undirected(std::move(arcs)) ? std::optional(std::move(reading)) : std::nullopt;
}

bool each_vertex_heads_a_line(const VertexTable& table) {
  std::vector<Token> heads(table.lines());
  for (std::size_t i = 0; i < table.lines(); ++i) heads[i] = table[i][0];
  if (!std::ranges::is_sorted(heads)) std::ranges::sort(heads);
  for (std::size_t i = table.lines(); i-- > 0;) {
    if (!std::ranges::all_of(
            table[i], [&](Token vertex) { return std::ranges::binary_search(heads, vertex); }))
      return false;
  }
  return true;
}

// A symmetric square with weights, whose diagonal is zero, perhaps under its size; or one of two
// rows, too small to have been told from an edge list.
std::optional<Reading> as_matrix(const VertexTable& table) {
  const bool has_size =
      table[0].size() == 1 && table[0][0] + 1 == table.lines() && table.lines() > 3;
  const std::size_t side = table.lines() - (has_size ? 1 : 0);
  const auto row = [&](std::size_t i) { return table[i + (has_size ? 1 : 0)]; };
  if (side < 2 || table.has_names()) return std::nullopt;
  Reading reading;
  for (std::size_t i = 0; i < side; ++i) {
    if (row(i).size() != side || row(i)[i] > (side == 2 ? 1 : 0)) return std::nullopt;
    for (std::size_t j = 0; j <= i; ++j) {
      if (row(i)[j] != row(j)[i] || (side == 2 && row(i)[j] > 1)) return std::nullopt;
      if (row(i)[j] != 0) reading.add(i, j);
    }
    reading.lone.push_back(i);
  }
  return reading;
}

class Readings {
 public:
  Readings(const VertexTable& table, const Input& input) : table_(table), input_(input) {
    for (std::size_t i = 0; i < table.lines(); ++i) {
      widest_ = std::max(widest_, table[i].size());
      if (i > 0 && table[i].size() > 1) narrowest_ = std::min(narrowest_, table[i].size());
      has_weights_ = has_weights_ || has_weight(table[i]);
    }
  }

  Reading only_one() const {
    Reading edges = as_edges(table_);
    if (table_.has_header()) return edges;
    if (edges.ends.empty() && table_.has_names()) refuse("no line has two vertices, as in 'a b'");
    if (std::optional<Reading> matrix = as_matrix(table_)) {
      if (widest_ == 2) compare(edges, *matrix, "adjacency", "an adjacency matrix");
      return std::move(*matrix);
    }
    // Lines of one width are edges with weights. Otherwise the edges leave numbers unexplained.
    const bool is_ragged =
        narrowest_ < widest_ || table_[0].size() < widest_ || !edges.lone.empty();
    if (std::optional<Reading> counted = as_counted(table_, input_);
        counted && !counted->ends.empty()) {
      if (counted->ends.size() > 2 * table_.lines()) return std::move(*counted);
      compare(edges, *counted, "counted", "edges under a line of counts");
    } else if (is_counted_graphs(table_)) {
      refuse_unless_edges(
          "lines may count cases, vertices and edges: keep one graph under its line 'N M', for "
          "--input-format counted");
    }
    if (table_.has_names()) refuse_named_relation();
    if (widest_ > 2 && !has_weights_) {
      const bool is_closed = each_vertex_heads_a_line(table_);
      const bool is_wide = (widest_ > 4 && (is_ragged || table_.lines() == 1)) ||
                           (narrowest_ < widest_ && widest_ - narrowest_ > 1) ||
                           (table_.has_names() && is_ragged);
      if (const auto lists = is_closed || is_wide ? as_lists(table_, false) : std::nullopt) {
        if (is_closed && is_ragged) return *lists;
        compare(edges, *lists, "lists", "adjacency lists");
        return edges;
      }
      if (is_wide || is_metis())
        refuse_unless_edges(
            "the lines are longer than edges are, as in METIS's format: convert it");
      refuse_row_numbers(edges);
    }
    if (table_.has_names()) refuse_doubtful_names(edges);
    if (const auto bare = as_bare_lists(table_);
        bare && !edges.ends.empty() && !edges.gives_graph_of(*bare))
      refuse_unless_edges(
          "each line may list a vertex's neighbours: start it with the vertex and ':'");
    return edges;
  }

  [[noreturn]] void refuse(std::string_view cause) const {
    throw InputError(fmt::format("{}: {}", input_.name(), cause));
  }

 private:
  [[noreturn]] void refuse_unless_edges(std::string_view doubt) const {
    refuse(fmt::format("{}; or take each line's first two as an edge with --input-format edges",
                       doubt));
  }

  void compare(const Reading& edges, const Reading& other, std::string_view name,
               std::string_view what) const {
    if (edges.gives_graph_of(other)) return;
    refuse(
        fmt::format("this reads as an edge list, or as {}: choose with --input-format edges or "
                    "--input-format {}",
                    what, name));
  }

  bool is_metis() const {
    std::size_t tokens = 0;
    for (std::size_t i = 1; i < table_.lines(); ++i) tokens += table_[i].size();
    return table_[0].size() == 2 && table_[0][0] >= table_.lines() - 1 &&
           tokens == 2 * table_[0][1];
  }

  // A first column that counts the rows gives loops, where a path with weights does not.
  void refuse_row_numbers(const Reading& edges) const {
    bool has_loop = false;
    for (std::size_t i = 0; i < table_.lines(); ++i) {
      if (table_[i].size() != widest_ || table_[i][0] != table_[0][0] + i) return;
      has_loop = has_loop || edges.ends[2 * i] == edges.ends[2 * i + 1];
    }
    if (!has_loop || table_[0][0] > 1 || table_.lines() < 3) return;
    refuse_unless_edges("the first column may number the rows: put the header ',from,to' above it");
  }

  // As in Cytoscape's "a pp b".
  void refuse_named_relation() const {
    if (has_weights_ || table_.lines() < 2) return;
    for (std::size_t i = 0; i < table_.lines(); ++i) {
      if (table_[i].size() < 3 || table_[i][1] != table_[0][1] ||
          table_[i][2] < VertexTable::kFirstName)
        return;
    }
    refuse_unless_edges(
        "the second column may name a relation: put the header 'from type to' above it");
  }

  // Any words are vertices, so a first line that shares none with the others may be a title.
  void refuse_doubtful_names(const Reading& edges) const {
    const std::vector<std::string>& names = table_.names();
    const std::size_t ends = std::min<std::size_t>(2, table_[0].size());
    const Token last = std::ranges::max(table_[0].first(ends));
    const auto uses = std::ranges::count_if(edges.ends, [&](Token end) { return end <= last; });
    if (names.size() <= ends || table_.lines() < 2 || uses > (ends == 2 ? 2 : 0)) return;
    const auto stem = [&](std::size_t i) {
      return names[i].substr(0, names[i].find_first_of("0123456789"));
    };
    const bool are_alike =
        stem(0) == stem(ends) || (names[0].size() == 1 && names[ends].size() == 1);
    const std::string both = names[0] + " " + names[1];
    if (!are_alike || both == "u v" || both == "V1 V2")
      refuse_unless_edges("the first line may be a title or an edge: put '#' before it");
  }

  const VertexTable& table_;
  const Input& input_;
  std::size_t widest_ = 0;
  // Of the lines after the first that have an edge.
  std::size_t narrowest_ = SIZE_MAX;
  bool has_weights_ = false;
};

}  // namespace

LabelledGraph read_vertex_table(Input& input, GraphFormat format) {
  const std::vector<std::string_view> ahead = lines_ahead(input, 2);
  const bool has_colons = format == GraphFormat::lists && std::ranges::any_of(ahead, [](auto line) {
                            return !is_comment(line) && line.find(':') != std::string_view::npos;
                          });
  VertexTable table(input, has_colons);
  const Readings readings(table, input);
  std::optional<Reading> reading;
  if (format == GraphFormat::counted) {
    reading = as_counted(table, input);
    if (!reading)
      readings.refuse("the first line does not count the vertices and the edges under it");
  } else if (format == GraphFormat::lists) {
    reading = as_lists(table, true);
    if (!reading || (table.has_names() && !each_vertex_heads_a_line(table))) {
      readings.refuse(
          "these are not the adjacency lists of one undirected graph, with one list for each "
          "vertex");
    }
  } else {
    reading =
        format == GraphFormat::edges || table.lines() == 0 ? as_edges(table) : readings.only_one();
  }
  table.release();
  return table.graph(reading->ends, std::move(reading->lone));
}

}  // namespace lightsout::detail
