// Lights mod K. A board crosses as a flat array of its cells, holes included; several boards stand
// one after another.
#include <algorithm>
#include <tuple>

#include <lightsout/modular/modular.hpp>

#include "python/native/bindings.hpp"

namespace lightsout::python {
namespace {

using modular::Residue;
using Cells = nb::ndarray<const Residue, nb::ndim<1>, nb::c_contig, nb::device::cpu>;
// A row, a column and a value for each entry.
using Triples = nb::ndarray<const std::int64_t, nb::shape<-1, 3>, nb::c_contig, nb::device::cpu>;

bool is_small_mod_k(const modular::Puzzle& puzzle) {
  const std::optional<Shape> shape = puzzle.frame().shape();
  return (!shape || std::max({shape->rows, shape->cols, shape->layers}) <= 64) &&
         std::max(puzzle.lights(), puzzle.buttons()) <= 64;
}

std::size_t places_of(const Layout& layout) { return layout.rows() * layout.cols(); }

modular::Board board_at(const Cells& cells, const Layout& layout, std::size_t index = 0) {
  modular::Board board(layout.rows(), layout.cols());
  if ((index + 1) * places_of(layout) > cells.size()) throw InputError("a board is cut short");
  std::copy_n(cells.data() + index * places_of(layout), places_of(layout), board.cells().begin());
  return board;
}

Vector<Residue> cells_of(std::span<const modular::Board> boards) {
  std::vector<Residue> cells;
  for (const modular::Board& board : boards)
    cells.insert(cells.end(), board.cells().begin(), board.cells().end());
  return to_array(std::move(cells));
}

modular::IntegerMatrix matrix_of(std::size_t rows, std::size_t cols, const Triples& triples) {
  modular::IntegerMatrix matrix{rows, cols};
  for (std::size_t i = 0; i < triples.shape(0); ++i) {
    matrix.entries.push_back({static_cast<std::size_t>(triples(i, 0)),
                              static_cast<std::size_t>(triples(i, 1)), triples(i, 2)});
  }
  return matrix;
}

Vector<std::int64_t> triples_of(const modular::IntegerMatrix& matrix) {
  std::vector<std::int64_t> triples;
  for (const auto& [row, col, value] : matrix.entries)
    triples.insert(triples.end(),
                   {static_cast<std::int64_t>(row), static_cast<std::int64_t>(col), value});
  return to_array(std::move(triples));
}

void bind_integer_puzzle(nb::module_& module) {
  nb::class_<modular::Puzzle>(module, "IntegerPuzzle")
      .def(nb::init<Puzzle>())
      .def_prop_ro("frame", [](const modular::Puzzle& puzzle) { return puzzle.frame(); })
      .def("triples",
           [](const modular::Puzzle& puzzle) {
             modular::IntegerMatrix matrix;
             puzzle.for_each_button(
                 [&](std::size_t button, std::span<const modular::Effect> effects) {
                   for (const auto& [light, amount] : effects)
                     matrix.entries.push_back({light, button, amount});
                 });
             return triples_of(matrix);
           })
      .def("nullity",
           [](const modular::Puzzle& puzzle, Residue modulus, std::string_view method, bool check,
              const Limits& limits) {
             const modular::Nullity found =
                 call(limits, is_small_mod_k(puzzle), [&](const Context& context) {
                   return modular::nullity(puzzle, modulus, {method_named(method), check}, context);
                 });
             return std::pair(found.generators, found.count_text());
           })
      .def("count_unreachable",
           [](const modular::Puzzle& puzzle, Residue modulus, bool check, const Limits& limits) {
             return call(limits, is_small_mod_k(puzzle), [&](const Context& context) {
               return modular::count_unreachable(puzzle, modulus, {.check = check}, context)
                   .unreachable.text;
             });
           })
      .def("determinant", [](const modular::Puzzle& puzzle, std::string_view method, bool check,
                             const Limits& limits) {
        return call(limits, is_small_mod_k(puzzle), [&](const Context& context) {
          return modular::determinant(puzzle, {}, {method_named(method), check}, context);
        });
      });
  module.def("integer_stencil",
             [](const Puzzle& frame, std::size_t rows, std::size_t cols, const Triples& triples) {
               if (frame.grid() == nullptr) throw InputError("a stencil needs a grid");
               return modular::Puzzle(*frame.grid(), matrix_of(rows, cols, triples));
             });
  module.def("integer_matrix", [](std::size_t rows, std::size_t cols, const Triples& triples) {
    return modular::Puzzle(matrix_of(rows, cols, triples));
  });
  module.def(
      "read_integers",
      [](std::string_view role, const nb::bytes& bytes, std::optional<Residue> modulus) {
        const std::string text = from_bytes(bytes);
        const modular::IntegerMatrix matrix = Settings::about(role, [&] {
          return modular::read_matrix(
              names_file(text) || role == "matrix" ? Input::open(text) : Input::from_string(text),
              modulus);
        });
        return std::tuple(matrix.rows, matrix.cols, triples_of(matrix));
      },
      nb::arg(), nb::arg(), nb::arg().none());
  module.def("is_modular", [](const OptionTexts& options) {
    return GameSpec::from(settings_of(options)).is_modular();
  });
  module.def(
      "preset_modulus",
      [](const std::string& name, std::optional<Residue> modulus) {
        return modular::modulus_of({.preset = name, .modulus = modulus});
      },
      nb::arg(), nb::arg().none());
  module.def("preset_frame", [](const std::string& name) {
    return Source(modular::Source::frames_of({.preset = name})).single();
  });
}

std::vector<modular::Board> boards_at(const Cells& cells, const Layout& layout) {
  std::vector<modular::Board> boards;
  while (boards.size() * places_of(layout) < cells.size())
    boards.push_back(board_at(cells, layout, boards.size()));
  return boards;
}

nb::bytes picture_of(const modular::Game& game, const Cells& cells, bool of_buttons) {
  const Layout& layout = (of_buttons ? game.buttons : game.lights).layout();
  std::string image;
  modular::write_boards(layout, boards_at(cells, layout), game.modulus, Format::png,
                        [&](std::string_view bytes) { image += bytes; });
  return to_bytes(image);
}

void save_modular_boards(const modular::Game& game, const Cells& cells,
                         const OptionTexts& options) {
  const Settings settings = settings_of(options);
  using enum Format;
  const Format format = choose_format(settings, {text, csv, json, png});
  const Layout& layout = game.lights.layout();
  const std::vector<modular::Board> boards = boards_at(cells, layout);
  for (const modular::Board& board : boards) board.require_fit(layout, game.modulus);
  save_levels(settings, format, [&](const Write& write) {
    modular::write_boards(layout, boards, game.modulus, format, write);
  });
}

void bind_boards(nb::class_<modular::Game>& game_class) {
  game_class
      .def("read_board",
           [](const modular::Game& game, bool of_buttons, std::string_view role,
              const nb::bytes& text, const Limits& limits) {
             game.require_room(6, {.memory = limits.memory});
             const modular::Source source({.modulus = game.modulus});
             return cells_of(
                 {{source.board(role, from_bytes(text), of_buttons ? game.buttons : game.lights)}});
           })
      .def("read_boards",
           [](const modular::Game& game, const nb::bytes& path, const std::string& key) {
             const Layout& layout = game.lights.layout();
             modular::BoardReader reader(Input::open(from_bytes(path)), game.modulus,
                                         {.least_rows = layout.rows(),
                                          .shape = layout.shape(),
                                          .key = key,
                                          .figure = layout.figure()});
             std::vector<modular::Board> boards;
             while (std::optional<modular::Problem> problem = reader.next())
               boards.push_back(modular::start_in(game, std::move(*problem)));
             return cells_of(boards);
           })
      .def("png", picture_of)
      .def("save_boards", save_modular_boards)
      .def("default_start",
           [](const modular::Game& game, const Limits& limits) {
             game.require_room(6, {.memory = limits.memory});
             return cells_of({{game.default_start()}});
           })
      .def("require_fit",
           [](const modular::Game& game, const Cells& cells, bool of_buttons) {
             const Layout& layout = (of_buttons ? game.buttons : game.lights).layout();
             board_at(cells, layout).require_fit(layout, game.modulus);
           })
      .def("press",
           [](const modular::Game& game, const Cells& start, const Cells& presses) {
             return cells_of({{modular::press(game, board_at(start, game.lights.layout()),
                                              board_at(presses, game.buttons.layout()))}});
           })
      .def(
          "verify",
          [](const modular::Game& game, const Cells& start, const Cells& cells, bool is_witness,
             std::optional<std::uint64_t> presses, std::optional<std::uint64_t> lower_bound,
             std::optional<bool> proven, const Cells& listed) {
            modular::Claim claim{.presses = presses,
                                 .lower_bound = lower_bound,
                                 .proven = proven,
                                 .solutions = boards_at(listed, game.buttons.layout())};
            (is_witness ? claim.witness : claim.solution) =
                board_at(cells, (is_witness ? game.lights : game.buttons).layout());
            const Verdict verdict =
                modular::verify(game, board_at(start, game.lights.layout()), claim);
            return std::pair(verdict.accepted, to_bytes(verdict.reason));
          },
          nb::arg(), nb::arg(), nb::arg(), nb::arg().none(), nb::arg().none(), nb::arg().none(),
          nb::arg());
}

void bind_questions(nb::class_<modular::Game>& game_class) {
  game_class
      .def(
          "quiet_patterns",
          [](const modular::Game& game, std::string_view method, bool check, const Limits& limits) {
            return cells_of(call(limits, is_small_mod_k(game.puzzle), [&](const Context& context) {
              return modular::quiet_patterns(game.puzzle, game.modulus,
                                             {method_named(method), check}, context);
            }));
          })
      .def("invariants",
           [](const modular::Game& game, const Limits& limits) {
             return cells_of(call(limits, is_small_mod_k(game.puzzle), [&](const Context& context) {
               return modular::invariants(game, {}, context);
             }));
           })
      .def(
          "generate",
          [](const modular::Game& game, std::uint64_t count, std::uint64_t seed,
             std::optional<std::uint64_t> presses, const Limits& limits) {
            return cells_of(call(limits, false, [&](const Context& context) {
              game.require_room(4 * static_cast<double>(count), context);
              const modular::Generator generator(game, {seed, presses, count}, context);
              std::vector<modular::Board> boards;
              for (; boards.size() < count; stop_if_asked(context))
                boards.push_back(generator.draw(boards.size(), context.within(limits.time_limit)));
              return boards;
            }));
          },
          nb::arg(), nb::arg(), nb::arg().none(), nb::arg())
      .def("depths",
           [](const modular::Game& game, std::size_t examples, bool check, const Limits& limits) {
             const modular::Depths found = call(limits, false, [&](const Context& context) {
               return modular::depths(game, examples, {.check = check}, context);
             });
             std::vector<std::string> counts(found.states.size());
             std::ranges::transform(found.states, counts.begin(), &Count::text);
             return std::pair(counts, cells_of(found.farthest));
           })
      .def(
          "worst_case",
          [](const modular::Game& game, std::optional<double> effort, std::string_view method,
             bool check, const Limits& limits) {
            const modular::WorstCase worst = call(limits, false, [&](const Context& context) {
              return modular::worst_case(game, effort, {method_named(method), check}, context);
            });
            return std::tuple(worst.nullity, worst.presses, worst.upper_bound,
                              cells_of({&worst.start, 1}));
          },
          nb::arg().none(), nb::arg(), nb::arg(), nb::arg())
      .def("unreachable",
           [](const modular::Game& game, const Cells& start, std::uint64_t limit,
              const Limits& limits) {
             const modular::Board from = board_at(start, game.lights.layout());
             return cells_of(call(limits, false, [&](const Context& context) {
               std::vector<modular::Board> boards;
               const auto keep = [&](const modular::Board& state) {
                 // The list is about to double.
                 if (std::has_single_bit(boards.size()))
                   game.require_room(32 * static_cast<double>(boards.size()), context);
                 boards.push_back(state);
               };
               modular::for_each_unreachable(game, from, limit, keep, {}, context);
               return boards;
             }));
           })
      .def("explain", [](const modular::Game& game, const Limits& limits) {
        const modular::Explanation found =
            call(limits, is_small_mod_k(game.puzzle),
                 [&](const Context& context) { return modular::explain(game, context); });
        TextBuffer json;
        append_json_line(json, modular::explain_in_json(game, found));
        return std::pair(modular::explain_in_words(game, found), json.text);
      });
}

// For each board its presses and their lower bound, or -1 if it is unsolvable; then whether its
// list is complete. Beside those, all the solutions and all the witnesses.
auto solve_all(const modular::GameSolver& solver, const Cells& starts, std::size_t count,
               const Limits& limits) {
  const modular::Game& game = solver.game();
  const bool is_quick = solver.seconds() * static_cast<double>(count) < 1e-3;
  const std::vector<modular::Solution> solutions = call(limits, is_quick, [&](Context context) {
    game.require_room(4 * static_cast<double>(count), context);
    context.deadline = {};
    return solver.solve_each(
        count, [&](std::size_t index) { return board_at(starts, game.lights.layout(), index); },
        limits.time_limit, context);
  });
  std::vector<std::int64_t> summary;
  std::vector<modular::Board> presses;
  std::vector<modular::Board> witnesses;
  for (const modular::Solution& found : solutions) {
    const auto if_solvable = [&](std::uint64_t value) {
      return found.solvable() ? static_cast<std::int64_t>(value) : -1;
    };
    summary.insert(summary.end(), {if_solvable(found.presses), if_solvable(found.lower_bound),
                                   found.finished && !found.has_more ? 1 : 0});
    presses.insert(presses.end(), found.solutions.begin(), found.solutions.end());
    if (found.witness) witnesses.push_back(*found.witness);
  }
  return std::tuple(to_array(std::move(summary)), cells_of(presses), cells_of(witnesses));
}

}  // namespace

void bind_modular(nb::module_& module) {
  bind_integer_puzzle(module);
  nb::class_<modular::Game> game_class(module, "ModularGame");
  bind_boards(game_class);
  bind_questions(game_class);
  module.def(
      "modular_game",
      [](const modular::Puzzle& puzzle, const Game& frame, Residue modulus,
         const std::optional<Cells>& target) {
        modular::Game game(frame, modulus);
        game.puzzle = puzzle;
        if (target) game.target = board_at(*target, game.lights.layout());
        return game;
      },
      nb::arg(), nb::arg(), nb::arg(), nb::arg().none());

  nb::class_<modular::GameSolver>(module, "ModularSolver")
      .def_prop_ro("nullity", &modular::GameSolver::nullity)
      .def("solve_all", solve_all);
  module.def(
      "modular_solver",
      [](const modular::Game& game, std::string_view method, bool check, bool minimal, bool all,
         std::optional<std::uint64_t> limit, Limits limits) {
        limits.prepares = true;
        return call(limits, is_small_mod_k(game.puzzle), [&](const Context& context) {
          return modular::GameSolver(game, {method_named(method), check, minimal, all, limit},
                                     context);
        });
      },
      nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg().none(), nb::arg());
}

}  // namespace lightsout::python
