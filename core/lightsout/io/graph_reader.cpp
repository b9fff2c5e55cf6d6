#include <array>
#include <utility>

#include <lightsout/base/detail/names.hpp>
#include <lightsout/base/detail/text.hpp>
#include <lightsout/io/detail/formats.hpp>
#include <lightsout/io/detail/graph6.hpp>
#include <lightsout/io/detail/graph_formats.hpp>
#include <lightsout/io/graph_reader.hpp>

namespace lightsout {

namespace {

constexpr auto kGraphFormats =
    std::to_array<detail::Named<GraphFormat>>({{"auto", GraphFormat::automatic},
                                               {"graph6", GraphFormat::graph6},
                                               {"sparse6", GraphFormat::graph6},
                                               {"edges", GraphFormat::edges},
                                               {"counted", GraphFormat::counted},
                                               {"lists", GraphFormat::lists},
                                               {"adjacency", GraphFormat::adjacency},
                                               {"showg", GraphFormat::showg},
                                               {"dimacs", GraphFormat::dimacs},
                                               {"mtx", GraphFormat::matrix_market}});

}  // namespace

GraphFormat graph_format_named(std::string_view name) {
  return detail::find_named(kGraphFormats, name, "graph format").value;
}

GraphReader::GraphReader(Input input, GraphFormat format, Context context)
    : input_(std::move(input)), format_(format), context_(std::move(context)) {
  input_.limit_memory(context_.memory);
}

void GraphReader::detect_format() {
  if (std::exchange(started_, true)) return;
  if (format_ == GraphFormat::automatic) format_ = detail::detect_graph_format(input_);
  if (format_ == GraphFormat::adjacency)
    matrices_ = std::make_unique<ProblemReader>(std::move(input_), ReadOptions{}, context_);
}

std::optional<Graph> GraphReader::next(std::string* text) {
  detect_format();
  if (format_ == GraphFormat::graph6) {
    std::size_t indent = 0;
    const std::optional<Input::Piece> piece = start_line(indent);
    if (!piece) return std::nullopt;
    return detail::read_graph6_line(input_, *piece, indent, text, context_);
  }
  std::optional<detail::LabelledGraph> read;
  if (format_ == GraphFormat::showg) {
    read = detail::read_showg(input_, context_);
  } else if (matrices_) {
    try {
      if (std::optional<Problem> matrix = matrices_->next())
        read = detail::graph_of_matrix(std::move(matrix->picture), input());
    } catch (const InputError& error) {
      detail::rethrow_for_matrix(
          error, "write a graph as rows of 0 and 1, or one edge to a line without brackets");
    }
  } else if (!std::exchange(finished_, true)) {
    read = format_ == GraphFormat::dimacs ? detail::read_dimacs(input_, context_)
           : format_ == GraphFormat::matrix_market
               ? detail::read_matrix_market_graph(input_, context_)
               : detail::read_vertex_table(input_, format_);
  }
  if (!read) return std::nullopt;
  numbers_ = std::move(read->numbers);
  names_ = std::move(read->names);
  return std::move(read->graph);
}

bool GraphReader::skip(std::string* text) {
  detect_format();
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
