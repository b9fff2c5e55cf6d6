// Solving, checking and making boards.
#include "python/native/bindings.hpp"

namespace lightsout::python {
namespace {

// Below this estimate, a board is solved without a thread.
constexpr double kQuickSeconds = 1e-3;

GameSolver make_solver(const Game& game, std::string_view method, bool check, bool minimal,
                       std::string_view search, bool use_symmetry, bool all,
                       std::optional<std::uint64_t> limit, bool steps, bool closest,
                       Limits limits) {
  limits.prepares = true;
  const SolveOptions options{
      .method = method_named(method),
      .check = check,
      .minimal = minimal,
      .search = {.search = search_named(search), .use_symmetry = use_symmetry},
      .all = all,
      .limit = limit,
      .steps = steps,
      .closest = closest};
  const bool is_quick = is_small(game.puzzle) && game.only == Restriction::any && !closest &&
                        (!options.seeks_fewest() || game.puzzle.buttons() <= 32);
  return call(limits, is_quick,
              [&](const Context& context) { return GameSolver(game, options, context); });
}

Solution solve_one(const GameSolver& solver, const Board& start, const Limits& limits) {
  return call(limits, solver.seconds() < kQuickSeconds,
              [&](const Context& context) { return solver.solve(start, context); });
}

std::optional<std::size_t> find_hint(const GameSolver& solver, const Board& start,
                                     const Limits& limits) {
  const Solution found = solve_one(solver, start, limits);
  if (found.solvable() && !found.shortest.proven) throw LimitError(describe_bounds(found.shortest));
  return hint(solver.game(), found);
}

Solution solve_resumably(const GameSolver& solver, const Board& start, const nb::bytes& path,
                         const std::string& name, const Limits& limits) {
  const std::string file = from_bytes(path);
  return call(limits, false, [&](Context context) {
    CheckpointFile checkpoint(file, name);
    context.checkpoint = &checkpoint;
    return solver.solve(start, context);
  });
}

// The fields of many solutions, by columns.
struct Solutions {
  std::vector<std::int64_t> presses;
  std::vector<std::int64_t> lower_bounds;
  std::vector<std::optional<std::vector<std::size_t>>> sequences;
  BitMatrix solutions = {};
  BitMatrix witnesses = {};
};

Solutions solve_many(const GameSolver& solver, const BitMatrix& starts, std::size_t count,
                     const Limits& limits) {
  const Game& game = solver.game();
  const bool is_quick = static_cast<double>(count) * solver.seconds() < kQuickSeconds;
  return call(limits, is_quick, [&](Context context) {
    context.deadline = {};
    Stack solutions(game.buttons.layout(), count, context);
    Stack witnesses(game.lights.layout(), count, context);
    Solutions all{std::vector<std::int64_t>(count, -1), std::vector<std::int64_t>(count, -1), {}};
    if (game.only != Restriction::any) all.sequences.resize(count);
    const auto keep = [&](std::size_t index, Solution found) {
      if (found.witness) witnesses.put(index, *found.witness);
      if (!found.solvable()) return;
      all.presses[index] = static_cast<std::int64_t>(found.shortest.presses);
      all.lower_bounds[index] = static_cast<std::int64_t>(found.shortest.lower_bound);
      solutions.put(index, found.shortest.solutions[0]);
      if (found.sequence) all.sequences[index] = std::move(found.sequence);
    };
    solver.solve_each(
        count, [&](std::size_t index) { return board_in(starts, game.lights.layout(), index); },
        keep, limits.time_limit, context);
    all.solutions = std::move(solutions).take();
    all.witnesses = std::move(witnesses).take();
    return all;
  });
}

BitMatrix one_row(const BitVector& vector) {
  BitMatrix row(1, vector.size());
  row.set_row(0, vector);
  return row;
}

void bind_solver(nb::module_& module) {
  nb::class_<Steps>(module, "Steps")
      .def_prop_ro("first", [](const Steps& steps) { return steps.first.presses; })
      .def_prop_ro("leftover", [](const Steps& steps) { return one_row(steps.first.leftover); })
      .def_ro("second", &Steps::second);
  nb::class_<Closest>(module, "Closest")
      .def_ro("wrong", &Closest::wrong)
      .def_ro("lights_left", &Closest::lights_left)
      .def_ro("lower_bound", &Closest::lower_bound);
  nb::class_<Solution>(module, "Solution")
      .def_prop_ro("summary",
                   [](const Solution& found) {
                     const Shortest& shortest = found.shortest;
                     return std::tuple(found.solvable(), found.nullity, shortest.presses,
                                       shortest.lower_bound, shortest.proven, shortest.complete);
                   })
      .def_prop_ro(
          "first",
          [](const Solution& found) -> const Board& { return found.shortest.solutions.at(0); })
      .def_ro("witness", &Solution::witness)
      .def_ro("sequence", &Solution::sequence)
      .def_ro("steps", &Solution::steps)
      .def_ro("closest", &Solution::closest)
      .def("all", [](const Solution& found, const Game& game) {
        return stack_of(game.buttons.layout(), found.shortest.solutions, {});
      });
  nb::class_<Solutions>(module, "Solutions")
      .def("take_presses", [](Solutions& all) { return to_array(std::move(all.presses)); })
      .def("take_lower_bounds",
           [](Solutions& all) { return to_array(std::move(all.lower_bounds)); })
      .def_ro("sequences", &Solutions::sequences)
      .def_ro("solutions", &Solutions::solutions)
      .def_ro("witnesses", &Solutions::witnesses);
  nb::class_<GameSolver>(module, "Solver")
      .def_prop_ro("nullity", &GameSolver::nullity)
      .def("solve", solve_one)
      .def("hint", find_hint)
      .def("solve_resumably", solve_resumably)
      .def("solve_many", solve_many);
  module.def("solver", make_solver, nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg(),
             nb::arg(), nb::arg(), nb::arg().none(), nb::arg(), nb::arg(), nb::arg());
}

using Places = std::vector<std::pair<std::size_t, std::size_t>>;

// What an answer says beside its presses and its witness. `listed` is a stack of solutions.
StatedAnswer stated(const Game& game, std::optional<std::uint64_t> lower_bound,
                    std::optional<bool> proven, std::optional<std::uint64_t> lights_left,
                    const std::optional<Board>& wrong, const std::optional<Board>& listed,
                    const std::optional<Board>& first_pass, const std::optional<Board>& leftover,
                    const std::optional<Board>& second_pass) {
  Claim rest{.lights_left = lights_left,
             .wrong = wrong,
             .lower_bound = lower_bound,
             .proven = proven,
             .first_pass = first_pass,
             .leftover = leftover,
             .second_pass = second_pass};
  if (listed) rest.solutions = boards_in(game.buttons.layout(), *listed);
  return {.board = {}, .rest = std::move(rest)};
}

std::pair<bool, nb::bytes> verify_claim(const Game& game, const Board& start,
                                        const std::optional<Board>& solution,
                                        const std::optional<Places>& sequence,
                                        std::optional<std::uint64_t> presses,
                                        const std::optional<Board>& witness,
                                        const StatedAnswer* rest, const Limits& limits) {
  Claim claim = rest != nullptr ? rest->rest : Claim();
  if (rest != nullptr && rest->hint) claim.hint = game.buttons.find(*rest->hint);
  if (solution) claim.solution = solution;
  if (presses) claim.presses = presses;
  claim.witness = witness;
  if (sequence) {
    claim.sequence.emplace();
    for (const auto& [row, col] : *sequence) claim.sequence->push_back({row, col});
  }
  const auto [accepted, reason] =
      call(limits, is_small(game.puzzle) && (!sequence || sequence->size() < 100),
           [&](const Context& context) { return verify(game, start, claim, context); });
  return {accepted, to_bytes(reason)};
}

BitMatrix generate(const Game& game, std::uint64_t count, std::uint64_t seed,
                   std::optional<std::uint64_t> presses, const Limits& limits) {
  const bool is_quick =
      is_small(game.puzzle) && game.only == Restriction::any && !presses && count <= 16;
  return call(limits, is_quick, [&](const Context& context) {
    Stack boards(game.lights.layout(), count, context);
    Context each = context;
    each.progress = {};
    const Generator generator(game, {seed, presses, count}, each);
    for (std::uint64_t i = 0; i < count; ++i, each = each.within(limits.time_limit)) {
      stop_if_asked(context);
      if (context.progress) context.progress(static_cast<double>(i) / static_cast<double>(count));
      boards.put(i, generator.draw(i, each));
    }
    return std::move(boards).take();
  });
}

BitMatrix level_pack(const Game& game, std::optional<std::uint64_t> count, std::uint64_t seed,
                     std::optional<std::pair<std::uint64_t, std::uint64_t>> presses, bool unique,
                     std::string_view symmetry, const Limits& limits) {
  PackOptions options{seed, count, {}, unique, board_symmetry_named(symmetry)};
  if (presses) options.presses = {presses->first, presses->second};
  return call(limits, false, [&](const Context& context) {
    const std::vector<PackedLevel> levels = make_pack(game, options, context);
    Stack boards(game.lights.layout(), levels.size(), context);
    for (std::size_t i = 0; i < levels.size(); ++i) boards.put(i, levels[i].start);
    return std::move(boards).take();
  });
}

}  // namespace

void bind_solving(nb::module_& module) {
  bind_solver(module);
  nb::class_<StatedAnswer>(module, "Stated")
      .def_ro("solvable", &StatedAnswer::solvable)
      .def_ro("board", &StatedAnswer::board)
      .def_ro("presses", &StatedAnswer::presses)
      .def_ro("sequence", &StatedAnswer::sequence);
  const auto maybe = nb::arg().none();
  module.def("stated", stated, nb::arg(), maybe, maybe, maybe, maybe, maybe, maybe, maybe, maybe);
  module.def("verify", verify_claim, nb::arg(), nb::arg(), nb::arg().none(), nb::arg().none(),
             nb::arg().none(), nb::arg().none(), nb::arg().none(), nb::arg());
  module.def("generate", generate, nb::arg(), nb::arg(), nb::arg(), nb::arg().none(), nb::arg());
  module.def("pack", level_pack, nb::arg(), nb::arg().none(), nb::arg(), nb::arg().none(),
             nb::arg(), nb::arg(), nb::arg());
  module.def("places", [](const Game& game, const nb::bytes& names) {
    Places places;
    for (const auto& [row, col] : game.buttons.find_all(from_bytes(names)))
      places.emplace_back(row, col);
    return places;
  });
  module.def("press", [](const Game& game, const Board& start, const Board& presses) {
    return call({}, is_small(game.puzzle), [&](const Context& /*context*/) {
      game.lights.layout().require_fit(start);
      Board after = effect_of(game.puzzle, presses);
      after ^= start;
      return after;
    });
  });
  module.def("top_row", [](const Game& game, const Limits& limits) {
    return call(limits, false, [&](const Context& context) {
      const std::optional<BitVector> row = top_row_without_board(game, {}, context);
      return row ? std::optional(one_row(*row)) : std::nullopt;
    });
  });
  module.def("can_chase", can_chase_by_hand);
}

}  // namespace lightsout::python
