#include "experiments/commands/commands.hpp"
#include "experiments/render/boards.hpp"

namespace lightsout::cli {
namespace {

using AddLevel = std::function<void(const Board& start, std::optional<std::uint64_t> presses)>;

// --min-presses with one number keeps the boards that it has always given.
std::optional<PackOptions> pack_options(const Arguments& arguments) {
  arguments.forbid_with("presses", {"min-presses"});
  const char* option = arguments.has("presses") ? "presses" : "min-presses";
  if (!arguments.has("presses") && !arguments.has("distinct") && !arguments.has("unique") &&
      !arguments.has("symmetry") &&
      arguments.get(option).value_or("").find("..") == std::string::npos)
    return std::nullopt;
  const auto bounds = arguments.parse(option, parse_bounds);
  return PackOptions{
      arguments.integer("seed").value_or(1), arguments.integer("count", 1),
      bounds ? std::optional(Interval{bounds->first, bounds->second}) : std::nullopt,
      arguments.has("unique"),
      arguments.parse("symmetry", board_symmetry_named).value_or(BoardSymmetry::none)};
}

void draw_each(const Game& game, const Arguments& arguments, const RunOptions& run,
               const AddLevel& add) {
  if (const std::optional<PackOptions> pack = pack_options(arguments)) {
    const std::vector<PackedLevel> levels = make_pack(game, *pack, single_context(run));
    if (const std::string gaps = describe_gaps(levels, *pack); !gaps.empty()) run.tell(gaps);
    for (const auto& [start, presses] : levels) add(start, presses);
    return;
  }
  const GenerateOptions options{arguments.integer("seed").value_or(1),
                                arguments.integer("min-presses"),
                                arguments.integer("count", 1).value_or(1)};
  std::uint64_t index = 0;
  try {
    // The preparation counts against the first board's time limit.
    Context context = run.context.within(run.time_limit);
    const Generator generator(game, options, context);
    for (; index < options.count; ++index, context = run.context.within(run.time_limit)) {
      if (run.on_progress)
        run.on_progress({static_cast<double>(index) / static_cast<double>(options.count)});
      add(generator.draw(index, context), options.presses);
    }
  } catch (const TimedOut& late) {
    throw TimedOut(late.seconds(), "board " + std::to_string(index + 1));
  }
}

void write_flip_ids(const Game& game, const Arguments& arguments, const RunOptions& run) {
  for (const std::string option : {"solution", "numbered", "net"}) {
    if (arguments.has(option)) throw InputError("a Flip game ID has no place for --" + option);
  }
  const FlipIds ids(game);
  Output output(run);
  output.fill([&] {
    draw_each(game, arguments, run,
              [&](const Board& start, auto /*presses*/) { output.write(ids.of(start) + "\n"); });
  });
}

void add_with_solution(BoardList& list, const GameSolver& solver, const Board& start,
                       const Context& context) {
  const Labels& buttons = solver.game().buttons;
  const Solution found = solver.solve(start, context);
  if (!found.shortest.proven)
    throw LimitError("board " + std::to_string(list.count() + 1) + ": " +
                     describe_bounds(found.shortest));
  ValueObject more{{"solution", BoardView{&buttons.layout(), found.shortest.solutions.data()}}};
  if (found.sequence) more.emplace_back("sequence", to_text(buttons, *found.sequence));
  list.add("board", found.shortest.presses, start, more);
}

void write_list(const Game& game, const Arguments& arguments, const RunOptions& run) {
  const bool solves = arguments.has("solution");
  std::vector<std::string_view> columns = {"board", "start"};
  if (solves || arguments.has("presses") || arguments.has("min-presses"))
    columns.insert(columns.begin() + 1, "presses");
  if (solves) columns.emplace_back("solution");
  if (solves && game.only != Restriction::any) columns.emplace_back("sequence");
  BoardList list(arguments, run, game.lights.layout(), columns, kPackKey);
  if (solves && list.printer().makes_images())
    throw InputError("--solution is written as text, csv or json; lightsout solve draws solutions");
  // A PNG's boards are all held, each with some bookkeeping, until the sheet is drawn.
  const double held = list.printer().format() == Format::png
                          ? static_cast<double>(arguments.integer("count", 1).value_or(1) - 1)
                          : 0;
  game.require_room(2 + held, run.context,
                    256 * held + list.printer().bytes_for(game.lights.layout()));
  std::optional<GameSolver> solver;
  if (solves)
    solver.emplace(game, SolveOptions{.minimal = true}, run.context.within(run.time_limit));
  list.fill([&] {
    draw_each(game, arguments, run, [&](const Board& start, std::optional<std::uint64_t> presses) {
      solver ? add_with_solution(list, *solver, start, run.context.within(run.time_limit))
             : list.add("board", presses, start);
    });
  });
}

Status run_generate(const Arguments& arguments) {
  const RunOptions run = run_options(arguments);
  const Game game = source_of(arguments).single(run.context);
  using enum Format;
  const bool is_flip = choose_format(arguments, {text, csv, json, flip, png, pbm}) == flip;
  (is_flip ? write_flip_ids : write_list)(game, arguments, run);
  return Status::done;
}

}  // namespace

Command generate_command() {
  return {
      "generate",
      "SIZE",
      "random solvable boards, or a pack of levels",
      "Writes random boards that can be solved. A seed always gives the same boards.",
      {{"Which boards",
        {{"count", "N", "default: 1, or one for each number of --presses"},
         {"seed", "N", "default: 1"},
         {"min-presses", "K",
          "exactly K, not at least K: each board's shortest solution has that many presses. Boards "
          "may repeat"},
         {"only", "WHICH", "buttons that may be pressed: any (default), lit, unlit or alternate"},
         {"target", "BOARD", "what they are solved to; default: off, or the preset's"}}},
       {"A pack of different boards",
        {{"presses", "A..B",
          "shortest solutions from A to B presses, evenly spread, the easiest first"},
         {"distinct", "", "no board twice; the other options here imply it"},
         {"unique", "", "only boards that have one shortest solution"},
         {"symmetry", "NAME", choices(board_symmetry_names())}}},
       puzzle_options(),
       board_output_options("flip, ",
                            {{"solution", "", "add a shortest solution to each board"},
                             {"numbered", "", "in a png, write each board's number over it"}}),
       resource_options()},
      {"lightsout generate 5 --count 10 --min-presses 12",
       "lightsout generate 5 --presses 3..12 --count 30 --unique --numbered -o pack.png",
       "lightsout generate --preset cube --seed 7"},
      run_generate};
}

}  // namespace lightsout::cli
