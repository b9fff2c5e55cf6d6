#include "experiments/cli/puzzle_options.hpp"

#include <fmt/core.h>

#include <lightsout/base/detail/names.hpp>
#include <lightsout/io/matrix_reader.hpp>
#include <lightsout/io/numbers.hpp>
#include <lightsout/io/problem_reader.hpp>
#include <lightsout/puzzle/preset.hpp>

namespace lightsout::cli {
namespace {

Game preset_game(std::string_view name) {
  const Preset preset = preset_named(name);
  Game game(preset.puzzle, preset.labels, preset.labels);
  if (preset.target.count() > 0) game.target = preset.target;
  game.only = preset.only;
  return game;
}

// --input-format may name a format of boards instead, where a command reads those too.
GraphFormat graph_format_option(const Arguments& arguments) {
  const auto parse = [&](std::string_view name) {
    try {
      if (!arguments.operands().empty()) return board_format_named(name), GraphFormat::automatic;
    } catch (const InputError&) {
      return graph_format_named(name);
    }
    return graph_format_named(name);
  };
  return arguments.parse("input-format", parse).value_or(GraphFormat::automatic);
}

// The one size that the options or the operand give, if they do.
std::optional<Shape> stated_shape(const Arguments& arguments) {
  const bool takes_file = arguments.command() == "solve" || arguments.command() == "verify";
  const std::optional<std::string> text = takes_file ? arguments.get("size") : arguments.operand();
  const std::vector<SizeRange> sizes = text ? parse_sizes(*text) : std::vector<SizeRange>();
  return sizes.size() == 1 && sizes[0].count() == 1 ? std::optional(sizes[0].at(0)) : std::nullopt;
}

}  // namespace

OptionGroup puzzle_options() {
  return {
      "Which puzzle",
      {{"rule", "NAME",
        "plus (default), neighbours, diagonal, king, knight, hex, row-col or merlin"},
       {"stencil", "FILE",
        "a 0/1 picture with odd sides, centred on the pressed cell; a file, or as in 010/111/010"},
       {"topology", "NAME", "grid (default), cylinder (left edge joins right) or torus"},
       {"mask", "FILE",
        "a 0/1 picture in which 0 is a hole; a file, or inline. It implies the size"},
       {"preset", "NAME",
        "a toy, in place of a size: classic, mini, cube, orbix, merlin or brain-teaser"},
       {"graph", "FILE", "graphs, in place of a size; - is standard input"},
       {"matrix", "FILE",
        "lights by buttons, in place of a size: rows of 0 and 1, Matrix Market or alist"},
       {"input-format", "NAME",
        "default: by the content. Graphs: graph6, edges, counted, lists, adjacency, showg, dimacs "
        "or mtx. Boards: text, csv, "
        "json, pbm, png, flip or buttons"},
       {"on", "SYMBOLS", "in pictures, take these symbols as lit and all others as off"}}};
}

OptionGroup play_options(const std::vector<Option>& more) {
  OptionGroup group{
      "Play",
      {{"only", "WHICH",
        "buttons that may be pressed: any (default), lit, unlit or alternate (lit first)"},
       {"target", "BOARD",
        "on, off (default), a file, rows as in 010/111/010, or cells as in lit:r1c1,r2c3"}}};
  group.options.insert(group.options.end(), more.begin(), more.end());
  return group;
}

PuzzleFamily::PuzzleFamily(const Arguments& arguments)
    : arguments_(arguments), preset_(arguments.parse("preset", preset_game)) {
  arguments.forbid_with("stencil", {"rule"});
  arguments.forbid_with("graph", {"stencil", "topology", "mask"});
  arguments.forbid_with("matrix", {"rule", "stencil", "topology", "mask", "graph"});
  arguments.forbid_with("preset", {"rule", "stencil", "topology", "mask", "graph", "matrix"});
  const auto read = [&](const std::string& text, const std::optional<Shape>& shape) {
    return read_file_or_text(text, read_options(arguments, "mask", shape)).picture.cells;
  };
  grid_.rule = arguments.parse("rule", Rule::named).value_or(Rule());
  grid_.rule =
      arguments
          .parse("stencil", [&](const auto& text) { return Rule::from_stencil(read(text, {})); })
          .value_or(grid_.rule);
  grid_.topology = arguments.parse("topology", topology_named).value_or(Topology::grid);
  grid_.mask = arguments.parse(
      "mask", [&](const auto& text) { return read(text, stated_shape(arguments)); });
  if (grid_.mask && grid_.mask->count() == 0) throw InputError("--mask: the picture is all holes");
  if (preset_ && preset_->puzzle.grid() != nullptr) grid_ = *preset_->puzzle.grid();
}

bool PuzzleFamily::has_sizes() const {
  return preset_ ? preset_->puzzle.grid() != nullptr
                 : !arguments_.has("graph") && !arguments_.has("matrix");
}

bool PuzzleFamily::is_fixed() const {
  return preset_ || !has_sizes() || grid_.mask || grid_.rule.kind() == Rule::Kind::merlin;
}

Puzzle PuzzleFamily::at(const Shape& shape) const {
  return Puzzle(Grid{shape, grid_.rule, grid_.topology, grid_.mask});
}

Game PuzzleFamily::game_at(const Shape& shape) const {
  return preset_ ? *preset_ : Game(at(shape));
}

std::vector<SizeRange> PuzzleFamily::sizes(const std::optional<std::string>& text) const {
  forbid_needless_size(text);
  if (text) return parse_sizes(*text);
  if (preset_) return {SizeRange::of(grid_.shape)};
  if (grid_.mask) return {SizeRange::of({grid_.mask->rows(), grid_.mask->cols()})};
  if (grid_.rule.kind() == Rule::Kind::merlin) return {SizeRange::of({3, 3})};
  throw InputError("a size is missing, such as 5 or 5x7");
}

Game PuzzleFamily::single(const std::optional<std::string>& size, const Context& context) const {
  forbid_needless_size(size);
  if (preset_) return *preset_;
  if (has_sizes()) return game_at(size ? parse_shape(*size) : sizes(size).front().at(0));
  if (const auto path = arguments_.get("matrix"))
    return Game::numbered(read_matrix(Input::open(*path), context), 1);
  GraphReader reader = open_graphs(context);
  std::optional<Graph> graph = reader.next();
  if (!graph) throw InputError(fmt::format("{} holds no graph", reader.input().name()));
  if (reader.next()) reader.input().fail("a second graph, where one is needed");
  Game game = Game::numbered(Puzzle(std::move(*graph), grid_.rule), 0);
  if (!reader.vertex_numbers().empty())
    game.lights = game.buttons = Labels(game.lights.layout(), reader.vertex_numbers());
  if (!reader.vertex_names().empty())
    game.lights = game.buttons = Labels::named(game.lights.layout(), reader.vertex_names());
  return game;
}

Game PuzzleFamily::single_to_play(const std::optional<std::string>& size,
                                  const Context& context) const {
  Game game = single(size, context);
  game.read_play(arguments_);
  return game;
}

GraphReader PuzzleFamily::open_graphs(const Context& context) const {
  return GraphReader(Input::open(arguments_.get("graph").value()), graph_format_option(arguments_),
                     context);
}

void PuzzleFamily::forbid_needless_size(const std::optional<std::string>& size) const {
  for (const std::string_view option : {"graph", "matrix", "preset"}) {
    if (size && arguments_.has(option)) {
      throw InputError(
          fmt::format("--{} takes the place of the size {}", option, detail::quoted(*size)));
    }
  }
}

Method method_option(const Arguments& arguments) {
  return arguments.parse("method", method_named).value_or(Method::automatic);
}

std::uint64_t limit_option(const Arguments& arguments, std::uint64_t otherwise) {
  return arguments.parse("limit", [](std::string_view text) { return parse_integer(text); })
      .value_or(otherwise);
}

std::uint64_t seed_option(const Arguments& arguments) {
  return arguments.parse("seed", [](std::string_view text) { return parse_integer(text); })
      .value_or(1);
}

}  // namespace lightsout::cli
