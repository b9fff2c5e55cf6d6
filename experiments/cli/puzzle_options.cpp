#include "experiments/cli/puzzle_options.hpp"

#include <fmt/core.h>

#include <lightsout/base/detail/names.hpp>
#include <lightsout/io/graph_reader.hpp>
#include <lightsout/io/picture.hpp>

namespace lightsout::cli {
namespace {

Rule read_stencil(const std::string& path) {
  return Rule::from_stencil(read_picture(Input::open(path)).cells);
}

BitMatrix read_mask(const std::string& path) {
  BitMatrix mask = read_picture(Input::open(path)).cells;
  if (mask.count() == 0) throw InputError(fmt::format("{} is all holes", path));
  return mask;
}

}  // namespace

OptionGroup puzzle_options() {
  return {"Which puzzle",
          {{"rule", "NAME",
            "plus (default), neighbours, diagonal, king, knight, hex, row-col or merlin"},
           {"stencil", "FILE", "a 0/1 picture with odd sides, centred on the pressed cell"},
           {"topology", "NAME", "grid (default), cylinder (left edge joins right) or torus"},
           {"mask", "FILE", "a 0/1 picture in which 0 is a hole; it implies the size"},
           {"graph", "FILE", "graph6 or sparse6, in place of a size; - is standard input"}}};
}

PuzzleFamily::PuzzleFamily(const Arguments& arguments) : graph_path_(arguments.get("graph")) {
  arguments.forbid_with("stencil", {"rule"});
  arguments.forbid_with("graph", {"stencil", "topology", "mask"});
  grid_.rule = arguments.parse("rule", Rule::named).value_or(Rule());
  grid_.rule = arguments.parse("stencil", read_stencil).value_or(grid_.rule);
  grid_.topology = arguments.parse("topology", topology_named).value_or(Topology::grid);
  grid_.mask = arguments.parse("mask", read_mask);
}

Puzzle PuzzleFamily::at(const Shape& shape) const {
  return Puzzle(Grid{shape, grid_.rule, grid_.topology, grid_.mask});
}

std::vector<SizeRange> PuzzleFamily::sizes(const std::optional<std::string>& text) const {
  if (text) return parse_sizes(*text);
  if (grid_.mask) return parse_sizes(to_string(Shape{grid_.mask->rows(), grid_.mask->cols()}));
  if (grid_.rule.kind() == Rule::Kind::merlin) return parse_sizes("3");
  throw InputError("a size is missing, such as 5 or 5x7");
}

Puzzle PuzzleFamily::single(const std::optional<std::string>& size, const Context& context) const {
  if (!graph_path_) return at(size ? parse_shape(*size) : sizes(size).front().at(0));
  forbid_size_with_graph(size);
  GraphReader reader(Input::open(*graph_path_), context);
  std::optional<Graph> graph = reader.next();
  if (!graph) throw InputError(fmt::format("{} holds no graph", reader.input().name()));
  if (reader.next()) reader.input().fail("a second graph, where one is needed");
  return Puzzle(std::move(*graph), grid_.rule);
}

void PuzzleFamily::forbid_size_with_graph(const std::optional<std::string>& size) const {
  if (graph_path_ && size) {
    throw InputError(fmt::format("--graph takes the place of the size {}", detail::quoted(*size)));
  }
}

Method method_option(const Arguments& arguments) {
  return arguments.parse("method", method_named).value_or(Method::automatic);
}

}  // namespace lightsout::cli
