#include <algorithm>
#include <numeric>

#include <fmt/core.h>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/detail/text.hpp>
#include <lightsout/io/detail/edge_lists.hpp>
#include <lightsout/io/detail/lines.hpp>

namespace lightsout::detail {

void require_vertices(const Input& input, std::uint64_t count, const Context& context) {
  if (count >= UINT32_MAX)
    input.fail(fmt::format("a size of {} is past the limit of 2^32-2", count));
  require_memory(context, static_cast<double>(kBytesPerVertex * count),
                 fmt::format("{}: a size of {}", input.name(), count));
}

NumberedEdges numbered_from_one(std::uint64_t vertices, std::vector<Graph::Edge> edges) {
  std::vector<std::uint64_t> numbers(vertices);
  std::iota(numbers.begin(), numbers.end(), 1);
  return {Graph(vertices, std::move(edges)), std::move(numbers)};
}

// The vertices are the numbers that appear, in rising order. Fields after the second are ignored.
NumberedEdges read_edge_list(Input& input) {
  DataLines lines(input);
  std::vector<std::uint64_t> numbers;
  std::vector<std::uint64_t> ends;
  while (const auto line = lines.next("")) {
    const std::vector<std::string_view> fields = fields_of(line->substr(0, line->find('#')), 2);
    // A header in quotes.
    if (numbers.empty() && ends.empty() && line->starts_with('"') && !fields.empty() &&
        is_letter(fields[0][0]))
      continue;
    for (const std::string_view field : fields)
      (fields.size() > 1 ? ends : numbers).push_back(lines.number(field, "the number of a vertex"));
    // An end takes as much as a whole edge does elsewhere, until its number has become an index.
    input.require_room(kBytesPerEdge * (numbers.size() + ends.size()), "the graph");
  }
  numbers.insert(numbers.end(), ends.begin(), ends.end());
  std::sort(numbers.begin(), numbers.end());
  numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
  numbers.shrink_to_fit();
  const auto vertex = [&](std::uint64_t number) {
    return std::ranges::lower_bound(numbers, number) - numbers.begin();
  };
  std::vector<Graph::Edge> edges;
  edges.reserve(ends.size() / 2);
  for (std::size_t i = 0; i < ends.size(); i += 2)
    edges.emplace_back(vertex(ends[i]), vertex(ends[i + 1]));
  return {Graph(numbers.size(), std::move(edges)), std::move(numbers)};
}

NumberedEdges read_dimacs(Input& input, const Context& context) {
  DataLines lines(input);
  std::optional<std::uint64_t> vertices;
  std::vector<Graph::Edge> edges;
  std::uint64_t promised = 0;
  while (const auto line = lines.next("cCpPeEaA")) {
    const std::vector<std::string_view> fields = fields_of(*line, 5);
    const std::string kind = fields.empty() ? "" : to_lower(fields[0]);
    if (kind == "c" || kind == "n") continue;
    if (kind == "p" && fields.size() == 4 && !vertices) {
      vertices = lines.number(fields[2], "a number of vertices");
      require_vertices(input, *vertices, context);
      promised = lines.number(fields[3], "a number of edges");
      continue;
    }
    if (!vertices) lines.fail(*line, "a DIMACS file starts with the line 'p edge VERTICES EDGES'");
    if ((kind != "e" && kind != "a") || fields.size() < 3)
      lines.fail(*line, "an edge has the form 'e FROM TO'");
    const auto vertex = [&](std::string_view field) {
      const std::uint64_t index = lines.number(field, "the number of a vertex") - 1;
      if (index >= *vertices)
        lines.fail(field, fmt::format("the vertices go from 1 to {}", *vertices));
      return index;
    };
    edges.emplace_back(vertex(fields[1]), vertex(fields[2]));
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
  return numbered_from_one(*vertices, std::move(edges));
}

}  // namespace lightsout::detail
