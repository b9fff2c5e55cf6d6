#include <algorithm>
#include <array>
#include <numeric>

#include <fmt/core.h>

#include <lightsout/base/detail/names.hpp>
#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/detail/text.hpp>
#include <lightsout/gf2/product.hpp>
#include <lightsout/io/detail/brackets.hpp>
#include <lightsout/io/detail/decimal.hpp>
#include <lightsout/io/detail/formats.hpp>
#include <lightsout/io/detail/graph6.hpp>
#include <lightsout/io/detail/graph_formats.hpp>
#include <lightsout/io/detail/headings.hpp>
#include <lightsout/io/detail/lines.hpp>

namespace lightsout::detail {
namespace {

using Lines = std::vector<std::string_view>;

// The name of a format that is not read, by how one of its first lines starts.
std::string_view foreign_format(std::string_view line, std::string_view next) {
  const std::string lower = to_lower(line.substr(0, 200));
  const auto starts = [&](std::string_view word) { return lower.starts_with(word); };
  if (starts("<?xml") || starts("<graphml") || starts("<gexf")) return "GraphML or other XML";
  if (starts("*vertices") || starts("*network")) return "Pajek";
  if (starts("leda.graph")) return "LEDA";
  if (starts("creator \"")) return "GML";
  if (starts("{") && (lower.find("\"directed\"") != npos || lower.find("\"nodes\"") != npos ||
                      next.starts_with("\"directed\"") || next.starts_with("\"nodes\"")))
    return "node-link JSON";
  if (starts("graphs :=")) return "GAP's GRAPE";
  if (!starts("graph") && !starts("digraph ") && !starts("digraph{") && !starts("strict "))
    return {};
  if (lower.find('{') != npos || next.starts_with('{')) return "DOT";
  return lower.find('[') != npos || next.starts_with('[') ? "GML" : "";
}

bool is_dimacs(const Lines& lines) {
  for (const std::string_view line : lines) {
    const std::vector<std::string_view> fields = fields_of(line, 4);
    const std::string kind = fields.empty() ? "" : to_lower(fields[0]);
    if (kind == "p" && fields.size() == 4 && !parse_digits(fields[1]) && parse_digits(fields[2]))
      return true;
    if (kind == "e" && fields.size() >= 3 && parse_digits(fields[1]) && parse_digits(fields[2]))
      return true;
    // One line may be a title.
    if (kind != "c" && line.data() != lines[0].data()) return false;
  }
  return false;
}

// Three cells or more, all 0 or 1, perhaps after a label. No edge list has three such lines.
bool is_adjacency_matrix(const Lines& lines) {
  const TextRowParser parser({});
  const auto is_row = [&](std::string_view line) {
    if (line.starts_with('|') || line.starts_with("+-")) return true;
    const auto fits = [&](std::string_view text) {
      const TextRow row = parser.parse(text);
      return row.is_plain() && row.cells >= 3 && row.group == 0;
    };
    const std::vector<std::string_view> labels = labels_in(line.substr(0, 200));
    const std::size_t second = line.starts_with('[') ? line.find(']') + 1
                               : labels.size() > 1   ? labels[1].data() - line.data()
                                                     : 0;
    return fits(line) || fits(line.substr(second));
  };
  const std::size_t rows = std::ranges::count_if(lines, is_row);
  // The first row may stand under the number of vertices.
  const std::string_view top = lines.size() == 3 && lines[0] == "2" ? lines[1] : lines[0];
  const bool is_compact = top.size() > 1 && top[0] == '0' && parse_digits(top);
  return (rows >= 3 && rows + 2 >= lines.size()) || (rows > 0 && lines[0].size() > 1000) ||
         is_compact || (lines[0].find('/') != npos && lines[0].find_first_not_of("01/") == npos);
}

}  // namespace

GraphFormat detect_graph_format(Input& input) {
  if (image_format(input) != BoardFormat::automatic) return GraphFormat::adjacency;
  Lines lines;
  const auto look = [&](std::size_t wanted) {
    lines = lines_ahead(input, wanted);
    const auto data = std::ranges::find_if_not(lines, is_comment);
    const bool has_banner = std::ranges::find_if(lines, is_matrix_market_banner) - data <
                            std::min<std::ptrdiff_t>(2, lines.end() - data);
    std::erase_if(lines, is_comment);
    lines.resize(std::min(lines.size(), wanted));
    return has_banner;
  };
  // A stream of graphs must not wait for more lines.
  if (look(1)) return GraphFormat::matrix_market;
  if (lines.empty() || is_graph6_line(lines[0])) return GraphFormat::graph6;
  if (lines[0].starts_with("Graph ") && lines[0].find(", order ") != npos)
    return GraphFormat::showg;
  if (look(8)) return GraphFormat::matrix_market;

  const std::string_view second = lines.size() > 1 ? lines[1] : "";
  if (const std::string_view name = foreign_format(lines[0], second); !name.empty()) {
    throw InputError(
        fmt::format("{} looks like {}, which is not read; convert it to graph6 or an "
                    "edge list, as with NetworkX's write_edgelist",
                    input.name(), name));
  }
  if (is_alist(lines))
    throw InputError(input.name() + " looks like an alist matrix; give it as --matrix");
  if (to_lower(lines[0]) == "c" || to_lower(lines[0].substr(0, 2)) == "c " ||
      to_lower(second.substr(0, 2)) == "c ") {
    Lines more = lines_ahead(input, 10'000);
    std::erase_if(more, is_comment);
    if (is_dimacs(more) || (more.size() > 100 && std::ranges::all_of(more, [](auto line) {
                              return to_lower(line[0]) == 'c' && fields_of(line, 3).size() != 2;
                            })))
      return GraphFormat::dimacs;
    look(8);
  } else if (is_dimacs(lines)) {
    return GraphFormat::dimacs;
  }
  const auto has_head = [](std::string_view line) {
    consume(line, "{");
    const std::size_t colon = line.find(':');
    return colon != npos && colon > 0 && fields_of(line.substr(0, colon), 3).size() == 1;
  };
  const bool in_braces = lines[0].starts_with('{');
  if (has_head(lines[std::min<std::size_t>(1, lines.size() - 1)]) ||
      (has_head(lines[0]) && (in_braces || is_digit(lines[0][0]))))
    return GraphFormat::lists;
  const bool names_pair = lines[0].starts_with('(') &&
                          lines[0].find('(', lines[0].find(')')) != npos &&
                          !lines[0].starts_with("((");
  const auto is_literal = [](std::string_view line) {
    return literal_start(line, TextRowParser({})) && line.find(",]") == npos;
  };
  if (is_adjacency_matrix(lines) ||
      (!names_pair && (is_literal(lines[0]) || (lines.size() > 1 && is_literal(lines[1])))))
    return GraphFormat::adjacency;
  // A damaged line of graph6, or a title above some.
  const auto has_one_word = [](auto line) {
    return fields_of(line, 2).size() == 1 && !is_digit(line[0]) && line.find('-') == npos;
  };
  if (std::ranges::all_of(lines, has_one_word) ||
      (lines.size() > 1 && is_graph6_line(lines[1]) &&
       std::all_of(lines.begin() + 1, lines.end(), has_one_word)))
    return GraphFormat::graph6;
  return GraphFormat::automatic;
}

LabelledGraph graph_of_matrix(Picture picture, const Input& input) {
  const BitMatrix& cells = picture.cells;
  const auto refuse = [&](std::string_view cause) {
    throw InputError(
        fmt::format("{}: an adjacency matrix {}; any other goes to --matrix, and edges "
                    "stand one to a line",
                    input.name(), cause));
  };
  if (picture.mask) refuse("has no holes");
  if (cells.rows() != cells.cols())
    refuse(fmt::format("is square, and this one is {}x{}", cells.rows(), cells.cols()));
  if (!(transpose(cells) == cells)) refuse("is symmetric");
  return {Graph(std::move(picture.cells))};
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
  std::erase_if(arcs, [](const Graph::Edge& arc) { return arc.first == arc.second; });
  std::ranges::sort(arcs);
  const auto both_ways = std::ranges::count_if(arcs, [&](const Graph::Edge& arc) {
    return std::ranges::binary_search(arcs, Graph::Edge(arc.second, arc.first));
  });
  return both_ways == 0 || both_ways == std::ssize(arcs);
}

}  // namespace lightsout::detail
