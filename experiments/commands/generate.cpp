#include <algorithm>

#include <fmt/core.h>

#include <lightsout/io/numbers.hpp>
#include <lightsout/minimal/generate.hpp>
#include <lightsout/reach/state_space.hpp>

#include "experiments/cli/puzzle_options.hpp"
#include "experiments/cli/resources.hpp"
#include "experiments/commands/commands.hpp"
#include "experiments/output/boards.hpp"
#include "experiments/output/status.hpp"
#include "experiments/solve/cases.hpp"

namespace lightsout::cli {
namespace {

// Under a restriction, draws boards until one has a legal solution of the wanted length.
std::optional<Board> random_playable(const Game& game, std::optional<std::uint64_t> presses,
                                     std::uint64_t seed, std::uint64_t index,
                                     const Context& context) {
  const StateSpace space(game.puzzle, game.target_board(), game.only, context);
  const std::uint64_t tries =
      std::clamp<std::uint64_t>((std::uint64_t{1} << 28) / space.size(), 20, 20'000);
  for (std::uint64_t attempt = 0; attempt < tries; ++attempt) {
    Board change = random_solvable(game.puzzle, seed, index * tries + attempt);
    const auto sequence = space.shortest_sequence(game.with_target(change), context);
    if (sequence && sequence->size() == presses.value_or(sequence->size())) return change;
  }
  return std::nullopt;
}

ExitCode run(const Arguments& arguments) {
  const Resources resources(arguments);
  Game game = PuzzleFamily(arguments).single(arguments.operand(), resources.context());
  const Layout& layout = game.lights.layout();
  const std::uint64_t count =
      arguments.parse("count", [](std::string_view text) { return parse_integer(text, 1); })
          .value_or(1);
  const Format format =
      choose_format(arguments, {Format::text, Format::csv, Format::json, Format::png, Format::pbm});
  // A PNG's boards are all held, each with some bookkeeping, until the sheet is drawn.
  const double held = format == Format::png ? static_cast<double>(count - 1) : 0;
  require_boards(game, (arguments.has("target") ? 3 : 2) + held, resources.context(),
                 256 * held + bytes_to_write(layout, format));
  game.read_play(arguments);
  const auto presses =
      arguments.parse("min-presses", [](std::string_view text) { return parse_integer(text); });
  const std::uint64_t seed = seed_option(arguments);
  std::vector<std::string_view> columns = {"board", "start"};
  if (presses) columns.insert(columns.begin() + 1, "presses");
  BoardList list(arguments, layout, columns);

  Progress progress(resources.quiet);
  std::optional<Minimizer> minimizer;
  std::uint64_t made = 0;
  try {
    if (presses)
      minimizer.emplace(game.puzzle, SearchOptions{}, Method::automatic,
                        resources.timed(resources.context()));
    for (; made < count; ++made) {
      progress.show_share(static_cast<double>(made) / static_cast<double>(count));
      const Context context = resources.timed(resources.context());
      std::optional<Board> change;
      if (game.only != Restriction::any) {
        change = random_playable(game, presses, seed, made, context);
      } else if (presses) {
        change = random_with_minimum(game.puzzle, *minimizer, *presses, seed, made, context);
      } else {
        change = random_solvable(game.puzzle, seed, made);
      }
      if (!change) break;
      list.add("board", presses, game.with_target(std::move(*change)));
    }
  } catch (const Cancelled&) {
    print_message(resources.out_of_time(fmt::format("board {}", made + 1)));
  }
  if (made > 0) list.finish();
  if (made == count) return ExitCode::done;
  print_message(fmt::format("no{} board was found {}; there may be none",
                            made > 0 ? " further" : "",
                            presses ? fmt::format("whose fewest presses are {}", *presses)
                                    : "that has a legal solution"));
  return ExitCode::limit;
}

}  // namespace

Command generate_command() {
  return {
      "generate",
      "SIZE",
      "random solvable boards",
      "Writes random boards that can be solved. A seed always gives the same boards.",
      {{"Which boards",
        {{"count", "N", "default: 1"},
         {"seed", "N", "default: 1"},
         {"min-presses", "K", "boards whose shortest solution has exactly K presses"},
         {"only", "WHICH", "buttons that may be pressed: any (default), lit, unlit or alternate"},
         {"target", "BOARD", "what they are solved to; default: off, or the preset's"}}},
       puzzle_options(),
       board_output_options(),
       resource_options()},
      {"lightsout generate 5 --count 10 --min-presses 12",
       "lightsout generate --preset cube --seed 7"},
      run};
}

}  // namespace lightsout::cli
