#include <cmath>

#include <fmt/core.h>

#include <lightsout/io/numbers.hpp>
#include <lightsout/methods/method.hpp>
#include <lightsout/minimal/generate.hpp>
#include <lightsout/reach/detail/cost.hpp>
#include <lightsout/reach/detail/playable_boards.hpp>

#include "experiments/cli/announce.hpp"
#include "experiments/cli/puzzle_options.hpp"
#include "experiments/cli/resources.hpp"
#include "experiments/commands/commands.hpp"
#include "experiments/output/boards.hpp"
#include "experiments/output/status.hpp"
#include "experiments/solve/cases.hpp"

namespace lightsout::cli {
namespace {

// Draws the starts that were asked for, after one preparation for them all.
class Generator {
 public:
  Generator(const Game& game, std::optional<std::uint64_t> presses, std::uint64_t seed,
            const Resources& resources, const Context& context)
      : game_(game), presses_(presses), seed_(seed) {
    if (game.only != Restriction::any) {
      const StateSpace space(game.puzzle, game.target_board(), game.only, context);
      announce("searching", game.puzzle, detail::plan_search(space.size(), 3, game.only, false),
               resources);
      playable_.emplace(game.puzzle, game.target_board(), game.only, presses, context);
    } else if (presses) {
      announce("solving", game.puzzle, plan_solving(game.puzzle, {}), resources);
      minimizer_.emplace(game.puzzle, SearchOptions{}, Method::automatic, context);
    }
  }

  // A rough time for one board on one thread.
  double seconds() const {
    const double search = minimizer_ ? minimizer_->seconds() : 0;
    return board_seconds(game_.puzzle) + (std::isfinite(search) ? search : 0);
  }

  std::optional<Board> draw(std::uint64_t index, const Context& context) const {
    if (playable_)
      return playable_->empty() ? std::nullopt : std::optional(playable_->draw(seed_, index));
    if (!presses_) return game_.with_target(random_solvable(game_.puzzle, seed_, index));
    std::optional<Board> change =
        random_with_minimum(game_.puzzle, *minimizer_, *presses_, seed_, index, context);
    return change ? std::optional(game_.with_target(std::move(*change))) : std::nullopt;
  }

  // Why a draw gave nothing. Without a number of presses, it always gives a board.
  std::string failure(std::uint64_t index) const {
    if (playable_) return fmt::format("there is no board whose fewest presses are {}", *presses_);
    return fmt::format("no{} board was found whose fewest presses are {}{}",
                       index > 0 ? " further" : "", *presses_,
                       index > 0 ? "" : "; there may be none");
  }

 private:
  const Game& game_;
  std::optional<std::uint64_t> presses_;
  std::uint64_t seed_;
  std::optional<detail::PlayableBoards> playable_;
  std::optional<Minimizer> minimizer_;
};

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
  std::uint64_t made = 0;
  try {
    // The preparation counts against the first board's time limit.
    Context context = resources.timed(resources.context());
    const Generator generator(game, presses, seed, resources, context);
    const auto boards = static_cast<double>(count);
    announce("making " + counted(count, "board", "boards"), boards * generator.seconds(), resources,
             boards);
    for (; made < count; ++made, context = resources.timed(resources.context())) {
      progress.show_share(static_cast<double>(made) / boards);
      const std::optional<Board> start = generator.draw(made, context);
      if (!start) {
        print_message(generator.failure(made));
        break;
      }
      list.add("board", presses, *start);
    }
  } catch (const Cancelled&) {
    print_message(resources.out_of_time(fmt::format("board {}", made + 1)));
  }
  if (made > 0) list.finish();
  return made == count ? ExitCode::done : ExitCode::limit;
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
