// DIMACS, and PACE, whose edges have no letter in front.
#include <fmt/core.h>

#include <lightsout/base/detail/text.hpp>
#include <lightsout/io/detail/graph_formats.hpp>
#include <lightsout/io/detail/lines.hpp>

namespace lightsout::detail {

LabelledGraph read_dimacs(Input& input, const Context& context) {
  DataLines lines(input);
  std::optional<std::uint64_t> vertices;
  std::vector<Graph::Edge> edges;
  std::uint64_t promised = 0;
  while (const auto line = lines.next("cCpPeEaA")) {
    const std::vector<std::string_view> fields = fields_of(*line, 5);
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
  return numbered_from(1, *vertices, std::move(edges));
}

}  // namespace lightsout::detail
