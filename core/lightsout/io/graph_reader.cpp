#include <lightsout/base/detail/text.hpp>
#include <lightsout/io/detail/graph6.hpp>
#include <lightsout/io/graph_reader.hpp>

namespace lightsout {

GraphReader::GraphReader(Input input, Context context)
    : input_(std::move(input)), context_(std::move(context)) {}

std::optional<Graph> GraphReader::next(std::string* text) {
  while (auto piece = input_.read_piece()) {
    const std::size_t length = piece->text.size();
    std::string_view& line = piece->text;
    while (detail::consume(line, " ") || detail::consume(line, "\t") ||
           detail::consume(line, ">>graph6<<") || detail::consume(line, ">>sparse6<<")) {
    }
    if (!line.empty() && line.front() != '#') {
      return detail::read_graph6_line(input_, *piece, length - line.size(), text, context_);
    }
    while (!piece->ends_line) piece = input_.read_piece();
  }
  return std::nullopt;
}

}  // namespace lightsout
