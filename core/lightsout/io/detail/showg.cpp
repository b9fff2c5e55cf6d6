// What nauty's showg prints: "Graph 1, order 4.", then adjacency lists, edges (-e) or a matrix
// (-a).
#include <algorithm>

#include <fmt/core.h>

#include <lightsout/base/detail/text.hpp>
#include <lightsout/io/detail/graph_formats.hpp>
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
    const std::vector<std::string_view> fields = fields_of(line_, 3);
    if (line_.find(':') != std::string_view::npos) {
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
    if (is_directed_ || !is_undirected(arcs_)) input_.fail("this graph is directed");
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
    require_no_arc_downwards_alone();
  }

  void read_edges() {
    take_number();
    const std::uint32_t count = take_number();
    // -E adds the number of components.
    line_ = {};
    for (std::uint32_t i = 0; i < count; ++i) {
      const std::uint32_t from = take_number();
      add(from, take_number());
      is_directed_ = is_directed_ || from > arcs_.back().second;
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
    require_no_arc_downwards_alone();
  }

  // -t lists each edge once, and always from its lower end.
  void require_no_arc_downwards_alone() {
    const auto up = std::ranges::count_if(arcs_, [](auto arc) { return arc.first < arc.second; });
    const auto down = std::ranges::count_if(arcs_, [](auto arc) { return arc.first > arc.second; });
    is_directed_ = down > 0 && down != up;
  }

  Input& input_;
  DataLines& lines_;
  std::uint64_t order_;
  std::string_view line_;
  std::vector<Graph::Edge> arcs_;
  std::uint32_t first_ = 0;
  bool is_directed_ = false;
};

}  // namespace

std::optional<LabelledGraph> read_showg(Input& input, const Context& context) {
  DataLines lines(input);
  const std::optional<std::string_view> heading = lines.next("G");
  if (!heading) return std::nullopt;
  const std::vector<std::string_view> words = fields_of(*heading, 5);
  if (words.size() != 4 || words[0] != "Graph" || words[2] != "order" || !words[3].ends_with('.'))
    lines.fail(*heading, "showg starts each graph with a line such as 'Graph 1, order 4.'");
  const std::uint64_t order = lines.number(words[3].substr(0, words[3].size() - 1), "an order");
  require_vertices(input, order, context);
  return ShownGraph(input, lines, order).read();
}

}  // namespace lightsout::detail
