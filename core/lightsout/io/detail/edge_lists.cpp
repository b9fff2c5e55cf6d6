#include <algorithm>
#include <numeric>

#include <fmt/core.h>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/detail/text.hpp>
#include <lightsout/io/detail/edge_lists.hpp>
#include <lightsout/io/detail/lines.hpp>

namespace lightsout::detail {

std::vector<std::uint64_t> numbers_from_one(const Input& input, std::uint64_t count,
                                            const Context& context) {
  if (count >= UINT32_MAX)
    input.fail(fmt::format("a size of {} is past the limit of 2^32-2", count));
  require_memory(context, 24 * static_cast<double>(count),
                 fmt::format("{}: a graph of {} vertices", input.name(), count));
  std::vector<std::uint64_t> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 1);
  return numbers;
}

// The vertices are the numbers that appear, in rising order. Fields after the second are ignored.
NumberedEdges read_edge_list(Input& input) {
  DataLines lines(input);
  std::vector<std::uint64_t> numbers;
  std::vector<std::uint64_t> ends;
  while (const auto line = lines.next("")) {
    const std::vector<std::string_view> fields = fields_of(line->substr(0, line->find('#')));
    // A header in quotes.
    if (numbers.empty() && line->starts_with('"') && !fields.empty() && is_letter(fields[0][0]))
      continue;
    for (std::size_t i = 0; i < std::min<std::size_t>(fields.size(), 2); ++i) {
      numbers.push_back(lines.number(fields[i], "the number of a vertex"));
      if (fields.size() > 1) ends.push_back(numbers.back());
    }
  }
  std::sort(numbers.begin(), numbers.end());
  numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
  const auto vertex = [&](std::uint64_t number) {
    return std::ranges::lower_bound(numbers, number) - numbers.begin();
  };
  std::vector<Graph::Edge> edges;
  for (std::size_t i = 0; i < ends.size(); i += 2)
    edges.emplace_back(vertex(ends[i]), vertex(ends[i + 1]));
  return {Graph(numbers.size(), std::move(edges)), std::move(numbers)};
}

NumberedEdges read_dimacs(Input& input, const Context& context) {
  DataLines lines(input);
  std::optional<std::vector<std::uint64_t>> numbers;
  std::vector<Graph::Edge> edges;
  std::uint64_t promised = 0;
  while (const auto line = lines.next("cCpPeEaA")) {
    const std::vector<std::string_view> fields = fields_of(*line);
    const std::string kind = fields.empty() ? "" : to_lower(fields[0]);
    if (kind == "c" || kind == "n") continue;
    if (kind == "p" && fields.size() == 4 && !numbers) {
      numbers = numbers_from_one(input, lines.number(fields[2], "a number of vertices"), context);
      promised = lines.number(fields[3], "a number of edges");
      continue;
    }
    if (!numbers) lines.fail(*line, "a DIMACS file starts with the line 'p edge VERTICES EDGES'");
    if ((kind != "e" && kind != "a") || fields.size() < 3)
      lines.fail(*line, "an edge has the form 'e FROM TO'");
    const auto vertex = [&](std::string_view field) {
      const std::uint64_t index = lines.number(field, "the number of a vertex") - 1;
      if (index >= numbers->size())
        lines.fail(field, fmt::format("the vertices go from 1 to {}", numbers->size()));
      return index;
    };
    edges.emplace_back(vertex(fields[1]), vertex(fields[2]));
  }
  if (!numbers) input.fail("the line 'p edge VERTICES EDGES' is missing");
  // Published files differ on whether an edge counts once or twice.
  if (edges.size() != promised && 2 * edges.size() != promised && edges.size() != 2 * promised) {
    input.fail(
        fmt::format("the header promises {} edges, and there are {}", promised, edges.size()));
  }
  return {Graph(numbers->size(), std::move(edges)), std::move(*numbers)};
}

}  // namespace lightsout::detail
