// Graphs that state their order: DIMACS; PACE, whose edges have no letter in front; and what
// nauty's showg prints, which is "Graph 1, order 4.", then adjacency lists, edges or a matrix.
#include <algorithm>
#include <numeric>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/detail/text.hpp>
#include <lightsout/base/wording.hpp>
#include <lightsout/io/detail/formats.hpp>
#include <lightsout/io/detail/lines.hpp>

namespace lightsout::detail {
namespace {

class ShownGraph {
 public:
  ShownGraph(Input& input, DataLines& lines, std::uint64_t order)
      : input_(input), lines_(lines), order_(order) {}

  LabelledGraph read() && {
    // The empty graph has a line only under -e.
    if (order_ == 0 && !input_.peek(3).starts_with("0 0")) return {Graph(0, {})};
    line_ = next_line();
    const std::vector<std::string_view> fields = words_of(line_, 3);
    if (line_.find(':') != npos) {
      read_lists();
    } else if (fields.size() > 1 && fields[0] == std::to_string(order_)) {
      read_edges();
    } else {
      read_matrix();
    }
    if (!line_.empty()) lines_.fail(line_, "the line goes on after the graph");
    // Under -o1 the numbers start from 1.
    for (auto& [a, b] : arcs_) {
      if (std::min(a, b) < first_ || std::max(a, b) - first_ >= order_)
        input_.fail(fmt::format("the edge {}-{} is outside a graph of order {}", a, b, order_));
      a -= first_, b -= first_;
    }
    require_undirected(arcs_, input_);
    return numbered_from(first_, order_, std::move(arcs_));
  }

 private:
  std::string_view next_line() {
    const std::optional<std::string_view> line = lines_.next("G");
    if (!line) input_.fail("the file ends inside a graph");
    return *line;
  }

  char peek() {
    while ((line_ = trim(line_)).empty()) line_ = next_line();
    return line_[0];
  }

  std::uint32_t take_number() {
    peek();
    const std::string_view word = line_.substr(0, line_.find_first_of(" \t:;", 1));
    line_.remove_prefix(word.size());
    return static_cast<std::uint32_t>(
        std::min<std::uint64_t>(lines_.number(word, "the number of a vertex"), UINT32_MAX));
  }

  void add(std::uint32_t from, std::uint32_t to) {
    arcs_.emplace_back(from, to);
    input_.require_room(kBytesPerVertex * order_ + 2 * kBytesPerEdge * arcs_.size(), "the graph");
  }

  void read_lists() {
    for (std::uint64_t i = 0; i < order_; ++i) {
      const std::uint32_t vertex = take_number();
      if (i == 0) first_ = vertex;
      if (vertex != first_ + i || peek() != ':')
        lines_.fail(line_, fmt::format("the list of vertex {} is missing", first_ + i));
      for (line_.remove_prefix(1); peek() != ';';) add(vertex, take_number());
      line_.remove_prefix(1);
    }
  }

  void read_edges() {
    take_number();
    const std::uint32_t count = take_number();
    // -E adds the number of components.
    line_ = {};
    for (std::uint32_t i = 0; i < count; ++i) {
      const std::uint32_t from = take_number();
      add(from, take_number());

      if (arcs_.back().second == order_) first_ = 1;
    }
  }

  void read_matrix() {
    for (std::uint32_t row = 0; row < order_; ++row) {
      if (row > 0) line_ = next_line();
      std::uint32_t col = 0;
      for (; !(line_ = trim(line_)).empty() && (line_[0] | 1) == '1';
           line_.remove_prefix(1), ++col) {
        if (line_[0] == '1') add(row, col);
      }
      if (col != order_ || !line_.empty())
        lines_.fail(line_, fmt::format("a row of this matrix is {} digits 0 or 1", order_));
    }
  }

  Input& input_;
  DataLines& lines_;
  std::uint64_t order_;
  std::string_view line_;
  std::vector<Graph::Edge> arcs_;
  std::uint32_t first_ = 0;
};

}  // namespace

std::optional<LabelledGraph> read_showg(Input& input, const Context& context) {
  DataLines lines(input);
  const std::optional<std::string_view> heading = lines.next("G");
  if (!heading) return std::nullopt;
  const std::vector<std::string_view> words = words_of(*heading, 5);
  if (words.size() != 4 || words[0] != "Graph" || words[2] != "order" || !words[3].ends_with('.'))
    lines.fail(*heading, "showg starts each graph with a line such as 'Graph 1, order 4.'");
  const std::uint64_t order = lines.number(words[3].substr(0, words[3].size() - 1), "an order");
  require_vertices(input, order, context);
  return ShownGraph(input, lines, order).read();
}

LabelledGraph read_dimacs(Input& input, const Context& context) {
  DataLines lines(input);
  std::optional<std::uint64_t> vertices;
  std::vector<Graph::Edge> edges;
  std::uint64_t promised = 0;
  bool has_arcs = false;
  while (const auto line = lines.next("cCpPeEaA")) {
    const std::vector<std::string_view> fields = words_of(*line, 5);
    const std::string kind = fields.empty() ? "" : to_lower(fields[0]);
    // Comments, and a vertex's weight, the geometry and the generator's parameters.
    if (kind == "c" || kind == "n" || kind == "d" || kind == "v" || kind == "x") continue;
    if (kind == "p" && vertices)
      lines.fail(*line, "a DIMACS file holds one graph; for more, use graph6");
    if (kind == "p" && fields.size() == 4) {
      if (fields[1] == "cnf" || fields[1] == "hs")
        lines.fail(fields[1], "this problem is not on a graph");
      vertices = lines.number(fields[2], "a number of vertices");
      require_vertices(input, *vertices, context);
      promised = lines.number(fields[3], "a number of edges");
      continue;
    }
    if (!vertices) lines.fail(*line, "a DIMACS file starts with the line 'p edge VERTICES EDGES'");
    const bool is_bare = fields.size() == 2 && is_digit(kind[0]);
    if (!is_bare && ((kind != "e" && kind != "a") || fields.size() < 3))
      lines.fail(*line, "an edge has the form 'e FROM TO'");
    has_arcs = has_arcs || kind == "a";
    const auto vertex = [&](std::string_view field) {
      const std::uint64_t index = lines.number(field, "the number of a vertex") - 1;
      if (index >= *vertices)
        lines.fail(field, fmt::format("the vertices go from 1 to {}", *vertices));
      return index;
    };
    edges.emplace_back(vertex(fields[is_bare ? 0 : 1]), vertex(fields[is_bare ? 1 : 2]));
    if ((edges.size() - 1) / 2 >= promised)
      input.fail(fmt::format("the header promises {} edges, and there are more", promised));
    input.require_room(kBytesPerVertex * *vertices + kBytesPerEdge * edges.size(), "the graph");
  }
  if (!vertices) input.fail("the line 'p edge VERTICES EDGES' is missing");
  // Published files differ on whether an edge counts once or twice.
  if (edges.size() != promised && 2 * edges.size() != promised &&
      edges.size() != 2 * __uint128_t{promised}) {
    input.fail(
        fmt::format("the header promises {} edges, and there are {}", promised, edges.size()));
  }
  if (has_arcs) require_undirected(edges, input);
  return numbered_from(1, *vertices, std::move(edges));
}

void require_vertices(const Input& input, std::uint64_t count, const Context& context) {
  if (count >= UINT32_MAX)
    input.fail(fmt::format("a size of {} is past the limit of 2^32-2", count));
  if (const auto bytes = static_cast<double>(kBytesPerVertex * count);
      !fits_in_memory(context, bytes))
    require_memory(context, bytes, fmt::format("{}: a size of {}", input.name(), count));
}

LabelledGraph numbered_from(std::uint64_t first, std::uint64_t vertices,
                            std::vector<Graph::Edge> edges) {
  std::vector<std::uint64_t> numbers(vertices);
  std::iota(numbers.begin(), numbers.end(), first);
  return {Graph(vertices, std::move(edges)), std::move(numbers)};
}

bool is_undirected(std::vector<Graph::Edge> arcs) {
  if (std::ranges::all_of(arcs, [](const Graph::Edge& arc) { return arc.first <= arc.second; }) ||
      std::ranges::all_of(arcs, [](const Graph::Edge& arc) { return arc.first >= arc.second; }))
    return true;
  std::ranges::sort(arcs);
  return std::ranges::all_of(arcs, [&](const Graph::Edge& arc) {
    return std::ranges::binary_search(arcs, Graph::Edge(arc.second, arc.first));
  });
}

void require_undirected(const std::vector<Graph::Edge>& arcs, const Input& input) {
  if (is_undirected(arcs)) return;
  throw InputError(
      worded("{}: this graph is directed, as some edges are listed one way only; `matrix` "
             "takes a directed puzzle, once the diagonal is added",
             input.name()));
}

}  // namespace lightsout::detail
