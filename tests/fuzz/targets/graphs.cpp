// Graphs in every format, and matrices. The first byte chooses the format.
#include <algorithm>

#include <fmt/core.h>

#include <lightsout/gf2/linear.hpp>
#include <lightsout/io/graph_reader.hpp>
#include <lightsout/io/matrix_reader.hpp>

#include "tests/fuzz/support/fuzz.hpp"

namespace lightsout::fuzz {

namespace {

constexpr std::size_t kLargestChecked = 200;

std::string matrix_market_of(const Puzzle& puzzle) {
  std::string entries;
  std::size_t count = 0;
  puzzle.for_each_button([&](std::size_t button, std::span<const std::size_t> lights) {
    for (const std::size_t light : lights) entries += fmt::format("{} {}\n", light + 1, button + 1);
    count += lights.size();
  });
  return fmt::format("%%MatrixMarket matrix coordinate pattern general\n{} {} {}\n{}",
                     puzzle.lights(), puzzle.buttons(), count, entries);
}

BitMatrix adjacency_of(Graph graph) {
  return Puzzle(std::move(graph), Rule(Rule::Kind::neighbours)).matrix();
}

void check(Graph graph, const std::vector<std::uint64_t>& numbers, const std::string& text) {
  require(numbers.empty() || numbers.size() == graph.vertices(), "each vertex has a number");
  if (graph.vertices() > kLargestChecked) return;
  require(std::ranges::adjacent_find(numbers, std::greater_equal()) == numbers.end(),
          "the numbers rise");
  const BitMatrix adjacency = adjacency_of(std::move(graph));
  require(adjacency == transpose(adjacency), "a graph is undirected");
  if (text.empty()) return;
  GraphReader again(Input::from_string(text), GraphFormat::graph6);
  require(adjacency_of(again.next().value()) == adjacency, "a graph reads back from its text");
}

}  // namespace

const Target kGraphsTarget("graphs", [](std::string_view data) {
  const auto format = static_cast<GraphFormat>(take_choice(data, 9));
  GraphReader reader(Input::from_string(std::string(data)), format, small_context());
  std::optional<Graph> graph;
  for (std::string text; accepts([&] { graph = reader.next(&text); }) && graph;) {
    require(reader.vertex_names().empty() || reader.vertex_names().size() == graph->vertices(),
            "each vertex has a name");
    check(std::move(*graph), reader.vertex_numbers(), text);
  }

  if (format != GraphFormat::automatic) return;
  std::optional<Puzzle> puzzle;
  accepts([&] {
    puzzle =
        std::get<Puzzle>(read_matrix(Input::from_string(std::string(data)), 2, small_context()));
  });
  if (!puzzle || std::max(puzzle->lights(), puzzle->buttons()) > kLargestChecked) return;
  require(std::get<Puzzle>(read_matrix(Input::from_string(matrix_market_of(*puzzle)))).matrix() ==
              puzzle->matrix(),
          "a matrix reads back");
});

}  // namespace lightsout::fuzz
