#include <cmath>

#include <fmt/core.h>

#include <lightsout/minimal/detail/row_col_search.hpp>
#include <lightsout/minimal/generate.hpp>
#include <lightsout/nullity/nullity.hpp>
#include <lightsout/solve/hand_method.hpp>

#include "experiments/cli/announce.hpp"
#include "experiments/cli/puzzle_options.hpp"
#include "experiments/commands/commands.hpp"
#include "experiments/solve/workshop.hpp"
#include "experiments/sweep/size_sweep.hpp"

namespace lightsout::cli {
namespace {

class MinimalJob {
 public:
  MinimalJob(const Arguments& arguments, const PuzzleFamily& family, const SizeTable& table,
             const Resources& resources)
      : arguments_(arguments),
        family_(family),
        table_(table),
        resources_(resources),
        request_(arguments),
        seed_(seed_option(arguments)) {
    request_.minimal = true;
    if (arguments.has("seed") && !is_random()) throw InputError("--seed needs --start random");
  }

  SizePlan plan(const Shape& shape) const {
    const Puzzle puzzle = family_.at(shape);
    if (arguments_.has("top-row") && !can_chase_by_hand(puzzle))
      throw InputError("--top-row needs a puzzle that can be chased from its top row");
    const auto cells = static_cast<double>(puzzle.buttons());
    Plan plan = plan_nullity(puzzle, solving_method(puzzle, request_.method));
    plan.bytes += cells / 4;
    require_feasible(puzzle, plan, resources_.context());
    const double search = search_seconds(puzzle);
    plan.seconds += 1e-8 * cells + search;
    plan.threaded = true;
    plan = as_it_will_run(plan);
    // A shard leaves off after its part of one search, so it cannot share a search and its check.
    constexpr double kWorthSharing = 0.1;
    return {plan, search > kWorthSharing && !(request_.check && arguments_.has("shard"))};
  }

  void run(const Shape& shape, const Context& context, Rows& rows) const {
    Game game = family_.game_at(shape);
    game.read_play(arguments_);
    if (game.only != Restriction::any)
      throw InputError("minimal takes free play; for this puzzle, use solve");
    const Workshop workshop(game.puzzle, request_, resources_, context);
    std::vector<Board> change;
    change.push_back(is_random() ? random_solvable(game.puzzle, seed_)
                                 : game.change_from_start(arguments_, context));
    const std::uint64_t changed_lights = change[0].count();
    const Solved solved = workshop.complete(
        std::move(workshop.answer(std::move(change), context)[0]), changed_lights, context);
    write(shape, solved, rows);
  }

 private:
  // From the nullity, where that is quick to find.
  double search_seconds(const Puzzle& puzzle) const {
    const Search search = request_.search.search;
    const Rule::Kind rule = family_.rule().kind();
    if (solving_method(puzzle) == Method::formula && search == Search::automatic) {
      const double seconds = detail::row_col_seconds(puzzle.grid()->shape);
      return std::isfinite(seconds) ? seconds : 0;
    }
    if (plan_nullity(puzzle).seconds > 1e-3) return 0;
    const auto dimension = static_cast<double>(nullity(puzzle, {}, {1}));
    const bool splits = dimension > 24 && rule == Rule::Kind::plus &&
                        (search == Search::automatic || search == Search::split);
    return (search == Search::gray ? 2e-8 : 2e-10) *
           std::exp2(std::min(splits ? dimension / 2 + 4 : dimension, 40.0));
  }

  bool is_random() const { return arguments_.get("start") == "random"; }

  // A b-file cannot mark a value as unproven, so it leaves such a row out.
  void write(const Shape& shape, const Solved& solved, Rows& rows) const {
    const Shortest& shortest = solved.shortest;
    const bool bfile = table_.table().format() == Format::bfile;
    if (solved.witness) {
      rows.note(ExitCode::answer_is_no, to_string(shape) + " is unsolvable");
      if (!bfile) table_.row(rows.text, shape).number(solved.nullity).leave_rest_empty();
      return;
    }
    if (!shortest.proven) {
      rows.note(ExitCode::limit,
                fmt::format("{}: the fewest presses are not proven; they lie from {} to {}",
                            to_string(shape), shortest.lower_bound, shortest.presses));
    }
    if (bfile) {
      if (shortest.proven) table_.row(rows.text, shape).number(shortest.presses);
      return;
    }
    Table::Row row = table_.row(rows.text, shape).number(solved.nullity).number(shortest.presses);
    row.number(shortest.lower_bound).truth(shortest.proven);
    if (arguments_.has("top-row")) row.text(shortest.solutions[0].row_vector(0).to_string());
  }

  const Arguments& arguments_;
  const PuzzleFamily& family_;
  const SizeTable& table_;
  const Resources& resources_;
  SolveRequest request_;
  std::uint64_t seed_;
};

}  // namespace

ExitCode sweep_minimal(const Arguments& arguments, const SweepRunner& run) {
  const Resources resources(arguments);
  const PuzzleFamily family(arguments);
  if (!family.has_sizes())
    throw InputError("minimal sweeps the sizes of a grid; for this puzzle, use solve --minimal");
  const Format format =
      choose_format(arguments, {Format::csv, Format::json, Format::bfile, Format::text});
  if (format == Format::bfile && arguments.has("top-row"))
    throw InputError("--top-row does not fit the two columns of a b-file");
  const std::vector<SizeRange> sizes = family.sizes(arguments.operand());
  std::vector<std::string_view> columns = {"nullity", "presses", "lower_bound", "proven"};
  if (arguments.has("top-row")) columns.emplace_back("top_row");
  const SizeTable table(format, sizes, columns, "presses");
  const MinimalJob job(arguments, family, table, resources);
  const Stage stage = size_stage(sizes,
                                 {[&](const Shape& shape) { return job.plan(shape); },
                                  [&](auto&&... given) { job.run(given...); }, "has no row", true},
                                 resources);
  return run({format, table.table().header(), {stage}}, arguments, resources);
}

Command minimal_command() {
  return {
      "minimal",
      "SIZES",
      "the fewest presses for each size",
      "Writes the fewest presses that solve each size, from all lights on. Where they cannot be "
      "proven,\n"
      "or at the time limit, the row has the best solution found, a lower bound, and proven false.",
      {{"Which board",
        {{"start", "BOARD", "on (default), random (a solvable one), or cells as in lit:r1c1,r2c3"},
         {"seed", "N", "for --start random; default: 1"},
         {"target", "BOARD", "default: off"}}},
       puzzle_options(),
       {"Solving", search_options()},
       {"Output",
        {kOutputOption,
         {"format", "NAME", "csv, json, bfile or text; default: by the extension, else csv"},
         {"top-row", "", "add the solution's top row, from which chasing gives the rest"}}},
       long_run_options(),
       resource_options()},
      {"lightsout minimal 1..78 --top-row -o minima.csv",
       "lightsout minimal 39 --start random --seed 7",
       "mpirun -n 64 lightsout minimal 123 -o 123.csv --resume  # long"},
      [](const Arguments& arguments) { return sweep_minimal(arguments, announce_and_run); },
      true};
}

}  // namespace lightsout::cli
