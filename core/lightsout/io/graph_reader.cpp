#include <array>
#include <utility>

#include <lightsout/base/detail/names.hpp>
#include <lightsout/base/detail/text.hpp>
#include <lightsout/io/detail/edge_lists.hpp>
#include <lightsout/io/detail/graph6.hpp>
#include <lightsout/io/detail/lines.hpp>
#include <lightsout/io/graph_reader.hpp>

namespace lightsout {

namespace {

constexpr auto kFormats =
    std::to_array<detail::Named<GraphFormat>>({{"auto", GraphFormat::automatic},
                                               {"graph6", GraphFormat::graph6},
                                               {"sparse6", GraphFormat::graph6},
                                               {"edges", GraphFormat::edges},
                                               {"dimacs", GraphFormat::dimacs},
                                               {"mtx", GraphFormat::matrix_market}});

// graph6 has neither digits nor separators. A line with separators may be a title, or damaged.
GraphFormat detect(Input& input) {
  for (const std::size_t wanted : {1, 2}) {
    std::size_t data_lines = 0;
    for (const std::string_view line : detail::lines_ahead(input, wanted)) {
      const std::string start = detail::to_lower(line.substr(0, 14));
      if (start == "%%matrixmarket") return GraphFormat::matrix_market;
      if (detail::is_comment(line)) continue;
      if (start == "c" ||
          (start.size() > 1 && (start[0] == 'c' || start[0] == 'p') && detail::is_blank(start[1])))
        return GraphFormat::dimacs;
      if (detail::is_digit(start[start.size() > 1 && start[0] == '"' ? 1 : 0]))
        return GraphFormat::edges;
      if (line.find_first_of(" \t,;") == std::string_view::npos) return GraphFormat::graph6;
      if (++data_lines == wanted) break;
    }
  }
  return GraphFormat::graph6;
}

}  // namespace

GraphFormat graph_format_named(std::string_view name) {
  return detail::find_named(kFormats, name, "graph format").value;
}

GraphReader::GraphReader(Input input, GraphFormat format, Context context)
    : input_(std::move(input)), format_(format), context_(std::move(context)) {
  input_.limit_memory(context_.memory);
}

std::optional<Graph> GraphReader::next(std::string* text) {
  if (format_ == GraphFormat::automatic) format_ = detect(input_);
  if (format_ == GraphFormat::graph6) {
    std::size_t indent = 0;
    const std::optional<Input::Piece> piece = start_line(indent);
    if (!piece) return std::nullopt;
    return detail::read_graph6_line(input_, *piece, indent, text, context_);
  }
  if (std::exchange(finished_, true)) return std::nullopt;
  auto [graph, numbers] = format_ == GraphFormat::edges ? detail::read_edge_list(input_)
                          : format_ == GraphFormat::dimacs
                              ? detail::read_dimacs(input_, context_)
                              : detail::read_matrix_market_graph(input_, context_);
  numbers_ = std::move(numbers);
  return std::move(graph);
}

bool GraphReader::skip(std::string* text) {
  if (format_ == GraphFormat::automatic) format_ = detect(input_);
  if (format_ != GraphFormat::graph6) return next().has_value();
  std::size_t indent = 0;
  std::optional<Input::Piece> piece = start_line(indent);
  if (!piece) return false;
  if (text != nullptr) text->assign(piece->text);
  while (!piece->ends_line) {
    piece = input_.read_piece();
    if (text != nullptr) text->append(piece->text);
  }
  while (text != nullptr && detail::is_blank(text->back())) text->pop_back();
  return true;
}

// The first piece of the next line that holds a graph, less the `indent` before that.
std::optional<Input::Piece> GraphReader::start_line(std::size_t& indent) {
  while (auto piece = input_.read_piece()) {
    const std::size_t length = piece->text.size();
    std::string_view& line = piece->text;
    while (detail::consume(line, " ") || detail::consume(line, "\t") ||
           detail::consume(line, ">>graph6<<") || detail::consume(line, ">>sparse6<<")) {
    }
    indent = length - line.size();
    if (!line.empty() && line.front() != '#') return piece;
    while (!piece->ends_line) piece = input_.read_piece();
  }
  return std::nullopt;
}

}  // namespace lightsout
