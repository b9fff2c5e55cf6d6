// Making a Game, and taking one apart again.
#include "python/native/bindings.hpp"

namespace lightsout::python {
namespace {

using Sides = std::array<std::uint64_t, 3>;

Shape shape_of(const Sides& sides) { return {sides[0], sides[1], sides[2]}; }

Game game_of(Puzzle puzzle) {
  return puzzle.shape() ? Game(std::move(puzzle)) : Game::numbered(std::move(puzzle), 0);
}

// A rule is a name, or else a stencil.
Puzzle grid(const Sides& sides, std::string_view rule, const BitMatrix* stencil,
            std::string_view topology, const std::optional<BitMatrix>& mask) {
  return Puzzle(Grid{shape_of(sides),
                     stencil != nullptr ? Rule::from_stencil(*stencil) : Rule::named(rule),
                     topology_named(topology), mask});
}

Graph graph_of(std::size_t vertices, const Pairs& ends) {
  require_bytes(16 * static_cast<double>(vertices) + 32 * static_cast<double>(ends.shape(0)),
                "the graph", {});
  std::vector<Graph::Edge> edges(ends.shape(0));
  for (std::size_t i = 0; i < edges.size(); ++i) edges[i] = {ends(i, 0), ends(i, 1)};
  return {vertices, std::move(edges)};
}

Puzzle sparse_matrix(std::size_t lights, std::size_t buttons, const Pairs& toggles) {
  require_bytes(40 * static_cast<double>(buttons) + 48 * static_cast<double>(toggles.shape(0)),
                "the matrix", {});
  return call({}, buttons + toggles.shape(0) < 10'000, [&](const Context& /*context*/) {
    std::vector<std::vector<std::size_t>> lists(buttons);
    for (std::size_t i = 0; i < toggles.shape(0); ++i) {
      const auto button = static_cast<std::size_t>(toggles(i, 1));
      if (button >= buttons) throw InputError("an entry lies outside its matrix");
      lists[button].push_back(toggles(i, 0));
    }
    return Puzzle(lights, lists);
  });
}

// Each light and its button in turn, in rising order of the buttons and then of the lights.
Vector<std::int64_t> toggles_of(const Puzzle& puzzle) {
  std::vector<std::int64_t> toggles;
  std::vector<std::size_t> sorted;
  puzzle.for_each_button([&](std::size_t button, std::span<const std::size_t> lights) {
    sorted.assign(lights.begin(), lights.end());
    std::ranges::sort(sorted);
    for (const std::size_t light : sorted) {
      toggles.push_back(static_cast<std::int64_t>(light));
      toggles.push_back(static_cast<std::int64_t>(button));
    }
  });
  return to_array(std::move(toggles));
}

// The options "rule" or "stencil", and "topology".
std::map<std::string, std::string> grid_options(const Puzzle& puzzle) {
  if (puzzle.grid() == nullptr) return {};
  const auto values =
      GameSpec{.rule = puzzle.grid()->rule, .topology = puzzle.grid()->topology}.settings().values;
  return {values.begin(), values.end()};
}

using Names = std::optional<std::vector<nb::bytes>>;

void give_names(Labels& labels, const Names& names) {
  if (!names) return;
  std::vector<std::string> texts(names->size());
  std::ranges::transform(*names, texts.begin(), from_bytes);
  labels = Labels::named(labels.layout(), std::move(texts));
}

Game make_game(const Puzzle& puzzle, const Names& lights, const Names& buttons,
               std::string_view only, const std::optional<Board>& target) {
  Game game = game_of(puzzle);
  give_names(game.lights, lights);
  give_names(game.buttons, buttons);
  if (target) game.lights.layout().require_fit(*target);
  if (target && target->count() > 0) game.target = target;
  return Source({.only = restriction_named(only)}).with_play(std::move(game));
}

// Nothing where the cells go by row and column.
Names names_of(const Game& game) {
  if (game.lights.are_cells()) return std::nullopt;
  return all_bytes(names_in(game.lights, BitVector(game.puzzle.lights(), true)));
}

void bind_puzzle(nb::module_& module) {
  nb::class_<Puzzle>(module, "Puzzle")
      .def_prop_ro("lights", &Puzzle::lights)
      .def_prop_ro("buttons", &Puzzle::buttons)
      .def_prop_ro("stores_matrix", &Puzzle::stores_matrix)
      .def_prop_ro("grid_options", grid_options)
      .def_prop_ro("figure", [](const Puzzle& puzzle) { return name_of(puzzle.figure()); })
      .def_prop_ro("side",
                   [](const Puzzle& puzzle) {
                     const std::uint64_t rows = puzzle.shape().value_or(Shape()).rows;
                     return puzzle.figure() == Figure::hexagon ? (rows + 1) / 2 : rows;
                   })
      .def("drawn_as",
           [](Puzzle puzzle, std::string_view figure) {
             return std::move(puzzle).drawn_as(figure_named(figure));
           })
      .def_prop_ro("sides",
                   [](const Puzzle& puzzle) -> std::optional<Sides> {
                     const std::optional<Shape> shape = puzzle.shape();
                     if (!shape) return std::nullopt;
                     return Sides{shape->rows, shape->cols, shape->layers};
                   })
      .def_prop_ro("mask",
                   [](const Puzzle& puzzle) {
                     return puzzle.grid() != nullptr ? puzzle.grid()->mask : std::nullopt;
                   })
      .def("toggles", toggles_of, nb::rv_policy::automatic)
      .def("matrix",
           [](const Puzzle& puzzle, const Limits& limits) {
             return call(limits, is_small(puzzle),
                         [&](const Context& context) { return puzzle.matrix(context); });
           })
      .def("nullity",
           [](const Puzzle& puzzle, std::string_view method, bool check, const Limits& limits) {
             return call(limits, is_small(puzzle), [&](const Context& context) {
               return nullity(puzzle, Options{method_named(method), check}, context);
             });
           })
      .def("quiet_patterns",
           [](const Puzzle& puzzle, std::string_view method, bool check, const Limits& limits) {
             return call(limits, is_small(puzzle), [&](const Context& context) {
               const BitMatrix basis =
                   quiet_patterns(puzzle, Options{method_named(method), check}, context);
               return stack_of_sets(Layout::of_buttons(puzzle), basis, context);
             });
           });

  module.def("grid", grid, nb::arg(), nb::arg(), nb::arg().none(), nb::arg(), nb::arg().none());
  module.def("polygon", [](const std::string& name, std::uint64_t side) {
    return Source(GameSpec::from({{{"shape", name}}})).puzzle_at({side, side});
  });
  module.def("graph", [](std::size_t vertices, const Pairs& ends, std::string_view rule) {
    return call({}, vertices + ends.shape(0) < 10'000, [&](const Context& /*context*/) {
      return Puzzle(graph_of(vertices, ends), Rule::named(rule));
    });
  });
  module.def("adjacency", [](const BitMatrix& matrix, std::string_view rule) {
    Puzzle puzzle(Graph(matrix), Rule::named(rule));
    if (transpose(matrix) != matrix)
      throw InputError("an adjacency matrix is symmetric; lightsout.matrix takes any");
    return puzzle;
  });
  module.def("graph6", [](std::size_t vertices, const Pairs& ends) {
    return to_bytes(to_graph6(graph_of(vertices, ends)));
  });
  module.def("sparse_matrix", sparse_matrix);
  module.def(
      "dense_matrix",
      [](const BitMatrix& matrix, const std::optional<Sides>& sides) {
        return sides ? Puzzle(matrix, shape_of(*sides)) : Puzzle(matrix);
      },
      nb::arg(), nb::arg().none());
}

}  // namespace

void bind_games(nb::module_& module) {
  bind_puzzle(module);
  nb::class_<Game>(module, "Game")
      .def_ro("puzzle", &Game::puzzle)
      .def_prop_ro("target", [](const Game& game) { return game.target; })
      .def_prop_ro("only", [](const Game& game) { return name_of(game.only); })
      .def("names", names_of);
  module.def("game", make_game, nb::arg(), nb::arg().none(), nb::arg().none(), nb::arg(),
             nb::arg().none());
  module.def("require_fit",
             [](const Game& game, const Board& board) { game.lights.layout().require_fit(board); });
  module.def("single_game", [](const OptionTexts& options, const Limits& limits) {
    const Settings settings = settings_of(options);
    return call(limits, settings.has("preset"), [&](const Context& context) {
      return Source(GameSpec::from(settings)).single(context);
    });
  });
}

}  // namespace lightsout::python
