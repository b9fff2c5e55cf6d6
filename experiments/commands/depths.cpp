#include <cmath>
#include <set>

#include <fmt/core.h>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/reach/detail/cost.hpp>
#include <lightsout/reach/state_space.hpp>
#include <lightsout/solve/solver.hpp>
#include <lightsout/solve/verify.hpp>

#include "experiments/cli/announce.hpp"
#include "experiments/cli/check.hpp"
#include "experiments/cli/puzzle_options.hpp"
#include "experiments/cli/resources.hpp"
#include "experiments/commands/commands.hpp"
#include "experiments/nullity/query.hpp"
#include "experiments/output/big_counts.hpp"
#include "experiments/output/boards.hpp"
#include "experiments/output/status.hpp"

namespace lightsout::cli {
namespace {

using detail::PlainSearch;

// The binomial coefficients modulo 2^64, by Pascal's triangle.
std::vector<std::uint64_t> pascal_row(std::size_t n, const Context& context) {
  detail::require_memory(context, 8 * static_cast<double>(n), "checking the binomials");
  std::vector<std::uint64_t> row = {1};
  while (row.size() <= n) {
    detail::report_progress(context, 0);
    row.push_back(0);
    for (std::size_t k = row.size() - 1; k > 0; --k) row[k] += row[k - 1];
  }
  return row;
}

std::uint64_t low_word_of(const std::string& digits) {
  std::uint64_t value = 0;
  for (const char digit : digits) value = 10 * value + (digit - '0');
  return value;
}

class DepthsJob {
 public:
  DepthsJob(const Game& game, const Arguments& arguments, const Resources& resources,
            const Context& context)
      : game_(game),
        arguments_(arguments),
        resources_(resources),
        context_(context),
        check_(arguments.has("check")) {}

  void write_worst() {
    const Puzzle& puzzle = game_.puzzle;
    BoardList list(arguments_, game_.lights.layout(), {"board", "presses", "start"});
    if (needs_no_search()) {
      list.add("board", puzzle.buttons(), game_.with_target(change_by_all_buttons()));
      return list.finish();
    }
    const std::vector<std::uint64_t> counts = search(3);
    const std::size_t presses = counts.size() - 1;
    const StateList worst = space_->at_depth(presses, limit_option(arguments_, 10), context_);
    if (check_) {
      std::set<std::string> confirmed;
      for (const Board& board : worst.states) {
        if (plain_->distance(board) == presses) confirmed.insert(board.to_string());
      }
      require_check(worst.count == counts.back() && confirmed.size() == worst.states.size(), puzzle,
                    "a plain search finds other boards at the greatest distance");
    }
    list.add_heading(fmt::format("{} of the {} at the greatest distance", worst.states.size(),
                                 counted(worst.count, "board", "boards")));
    for (const Board& board : worst.states) list.add("board", presses, board);
    list.finish();
  }

  void write_table() {
    const Table table(
        choose_format(arguments_, {Format::csv, Format::json, Format::bfile, Format::text}),
        {"presses", "states"});
    Output output(arguments_);
    output.set_header(table.header());
    const auto write = [&](std::uint64_t presses, const std::string& states) {
      std::string line;
      table.row(line).number(presses).count(states);
      output.write(line);
      detail::report_progress(context_, 0);
    };
    if (needs_no_search()) {
      write_binomials(write);
    } else {
      const std::vector<std::uint64_t> counts = search(2);
      for (std::size_t presses = 0; presses < counts.size(); ++presses)
        write(presses, std::to_string(counts[presses]));
    }
    output.finish();
  }

 private:
  // Each set of buttons is then the one shortest solution of its own state.
  bool needs_no_search() const {
    if (game_.only != Restriction::any) return false;
    const NullityQuery query(arguments_);
    announce("finding the nullity of", game_.puzzle, query.plan(game_.puzzle, context_),
             resources_);
    return query.answer(game_.puzzle, context_) == 0;
  }

  Board change_by_all_buttons() const {
    const Puzzle& puzzle = game_.puzzle;
    const auto bits = static_cast<double>(puzzle.lights() + puzzle.buttons());
    detail::require_memory(context_, (check_ ? 3 : 1) * bits / 8,
                           "the worst board of " + describe(puzzle));
    Board change = effect_of(puzzle, game_.buttons.layout().all_on());
    if (check_) {
      const Answer answer = Solver(puzzle, {}, context_).solve(change, context_);
      require_check(answer.solvable && answer.board.count() == puzzle.buttons(), puzzle,
                    "the worst board does not take every button");
    }
    return change;
  }

  void write_binomials(const std::function<void(std::uint64_t, const std::string&)>& write) const {
    const std::size_t buttons = game_.puzzle.buttons();
    announce("writing the table", 5e-13 * std::pow(buttons, 3), resources_);
    const auto expected = check_ ? pascal_row(buttons, context_) : std::vector<std::uint64_t>();
    for_each_binomial(buttons, [&](std::uint64_t presses, const std::string& states) {
      require_check(!check_ || low_word_of(states) == expected[presses], game_.puzzle,
                    "Pascal's triangle gives another count");
      write(presses, states);
    });
  }

  // The count at each distance. `sets` is the most that the job will hold.
  std::vector<std::uint64_t> search(int sets) {
    const Puzzle& puzzle = game_.puzzle;
    space_.emplace(puzzle, game_.target_board(), game_.only, context_);
    announce("searching", puzzle, detail::plan_search(space_->size(), sets, game_.only, check_),
             resources_);
    if (check_)
      plain_.emplace(puzzle, game_.target_board(), game_.only, PlainSearch::Ways::to_anchor,
                     context_);
    std::vector<std::uint64_t> counts = space_->depths(context_);
    require_check(!check_ || counts == plain_->depths(), puzzle,
                  "a plain search gives other counts");
    return counts;
  }

  const Game& game_;
  const Arguments& arguments_;
  const Resources& resources_;
  const Context& context_;
  bool check_;
  std::optional<StateSpace> space_;
  std::optional<PlainSearch> plain_;
};

ExitCode run(const Arguments& arguments) {
  const Resources resources(arguments);
  const Game game =
      PuzzleFamily(arguments).single_to_play(arguments.operand(), resources.context());
  if (arguments.has("limit") && !arguments.has("worst")) throw InputError("--limit needs --worst");
  Progress progress(resources.quiet);
  const Context context = resources.timed(progress.watching(resources.context()));
  DepthsJob job(game, arguments, resources, context);
  arguments.has("worst") ? job.write_worst() : job.write_table();
  return ExitCode::done;
}

}  // namespace

Command depths_command() {
  return {"depths",
          "SIZE",
          "the number of states at each distance from the target",
          "Counts the states by the fewest presses that take them to the target.",
          {play_options({{"check", "", "count by a plain method too, and fail if they differ"}}),
           puzzle_options(),
           {"Output",
            {kOutputOption,
             {"format", "NAME",
              "csv (default), json, bfile or text; with --worst, text (default), csv, json, png or "
              "pbm"},
             {"worst", "", "write boards at the greatest distance instead"},
             {"limit", "N", "at most N of them; default: 10"}}},
           resource_options()},
          {"lightsout depths 5", "lightsout depths 5 --only lit --worst"},
          run};
}

}  // namespace lightsout::cli
