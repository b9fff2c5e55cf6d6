#include <cmath>
#include <numeric>

#include <fmt/core.h>

#include <lightsout/gf2/product.hpp>
#include <lightsout/io/board_text.hpp>
#include <lightsout/methods/method.hpp>
#include <lightsout/reach/detail/check_classes.hpp>
#include <lightsout/reach/detail/cost.hpp>
#include <lightsout/reach/state_space.hpp>

#include "experiments/cli/announce.hpp"
#include "experiments/cli/check.hpp"
#include "experiments/cli/puzzle_options.hpp"
#include "experiments/cluster/launch.hpp"
#include "experiments/commands/commands.hpp"
#include "experiments/nullity/query.hpp"
#include "experiments/output/big_counts.hpp"
#include "experiments/output/boards.hpp"
#include "experiments/output/sets.hpp"
#include "experiments/sweep/size_sweep.hpp"

namespace lightsout::cli {
namespace {

// The sum of the rows that the bits of `picks` name.
BitVector sum_of_rows(const BitMatrix& rows, Word picks) {
  BitVector selection(rows.rows());
  if (rows.rows() > 0) selection.words()[0] = picks;
  return multiply(selection, rows);
}

bool is_pick(const BitMatrix& rows, Word picks) {
  return rows.rows() >= kWordBits || picks >> rows.rows() == 0;
}

Board start_of(const Game& game, const Arguments& arguments, const Context& context) {
  return game.with_target(game.change_from_start(arguments, context));
}

// Counts the states that legal play reaches from the start, and then offers the others that free
// play reaches to `missed`, as StateSpace does.
std::uint64_t search(const Game& game, const Arguments& arguments, const Resources& resources,
                     const Context& context, const std::function<bool(const Board&)>& missed = {}) {
  const Puzzle& puzzle = game.puzzle;
  const bool check = arguments.has("check");
  const Board start = start_of(game, arguments, context);
  const StateSpace space(puzzle, start, game.only, context);
  announce("searching", puzzle, detail::plan_search(space.size(), 2, game.only, check), resources);
  if (!check) return space.count_reached(missed, context);
  const detail::PlainSearch plain(puzzle, start, game.only, detail::PlainSearch::Ways::from_anchor,
                                  context);
  const auto checked = [&](const Board& state) {
    require_check(!plain.distance(state), puzzle, "a plain search reaches a listed state");
    return missed(state);
  };
  const std::uint64_t reached = space.count_reached(missed ? checked : missed, context);
  const std::vector<std::uint64_t> depths = plain.depths();
  require_check(reached == std::reduce(depths.begin(), depths.end()), puzzle,
                "a plain search gives another count");
  return reached;
}

std::uint64_t nullity_of(const Puzzle& puzzle, const Arguments& arguments, const Context& context) {
  return *NullityQuery(arguments).answer(puzzle, context);
}

StateCounts count(const Game& game, const Arguments& arguments, const Resources& resources,
                  const Context& context) {
  const std::uint64_t dimension = nullity_of(game.puzzle, arguments, context);
  if (game.only == Restriction::any) return count_states(game.puzzle, dimension);
  return count_states(game.puzzle, dimension, search(game, arguments, resources, context));
}

StateClasses classes_of(const Puzzle& puzzle, const Arguments& arguments, const Context& context) {
  StateClasses classes = state_classes(puzzle, context);
  if (arguments.has("check")) {
    require_check(
        detail::classes_hold(puzzle, nullity_of(puzzle, arguments, context), classes, context),
        puzzle, "the classes of states do not replay");
  }
  return classes;
}

// First those that only the restriction keeps out of reach, then the other classes in turn.
ExitCode list_states(const Game& game, const Arguments& arguments, const Resources& resources) {
  const Context context = resources.timed(resources.context());
  const Layout& layout = game.lights.layout();
  BoardList list(arguments, layout, {"state", "start"});
  std::uint64_t left = limit_option(arguments, UINT64_MAX);
  const auto add = [&](const Board& state) {
    if (context.progress && !context.progress(0)) list.finish(), throw Cancelled();
    return left > 0 && (list.add("state", {}, state), --left > 0);
  };
  const StateClasses classes = classes_of(game.puzzle, arguments, context);
  const double others = std::exp2(std::min<std::size_t>(layout.size(), kWordBits));
  if (classes.checks.rows() > 0) {
    announce("writing the list",
             std::min(others, static_cast<double>(left)) * board_seconds(game.puzzle), resources);
  }
  if (game.only != Restriction::any) search(game, arguments, resources, context, add);
  const BitVector start = layout.to_vector(start_of(game, arguments, context));
  const bool check = arguments.has("check");
  for (Word other = 1; left > 0 && is_pick(classes.representatives, other); ++other) {
    const BitVector base = sum_of_rows(classes.representatives, other);
    for (Word picks = 0; left > 0 && is_pick(classes.changes, picks); ++picks) {
      const BitVector change = base ^ sum_of_rows(classes.changes, picks);
      require_check(!check || detail::fails_a_check(classes, change), game.puzzle,
                    "free play reaches a listed state");
      add(layout.to_board(start ^ change));
    }
  }
  list.finish();
  return ExitCode::done;
}

std::string describe_classes(const Game& game, const StateCounts& counts,
                             const StateClasses& classes, Format format) {
  const std::size_t checks = classes.checks.rows();
  const bool all_listed = checks <= 8;
  BitMatrix representatives = classes.representatives;
  if (all_listed) representatives = BitMatrix(std::size_t{1} << checks, classes.checks.cols());
  for (Word i = 0; all_listed && i < representatives.rows(); ++i)
    representatives.set_row(i, sum_of_rows(classes.representatives, i));
  if (format == Format::json) {
    return fmt::format(
        R"(, "checks": {}, "{}": {}, "alone": ["{}"]}})"
        "\n",
        list_of_boards(game.lights, classes.checks),
        all_listed ? "representatives" : "representative_basis",
        list_of_boards(game.lights, representatives),
        to_text(game.lights.layout(), game.lights.layout().to_board(classes.alone), "\", \""));
  }
  std::string text = fmt::format("Of the {} states of {}, {} cannot be reached from the start.\n\n",
                                 counts.states, describe(game.puzzle), counts.unreachable);
  if (checks == 0)
    return text +
           "Under free play every state reaches every other, and every light can be toggled "
           "alone.\n";
  text += "No press changes the parity of the lit lights in any of these sets:\n" +
          show_sets(game.lights, classes.checks,
                    [](std::size_t i) { return fmt::format("check {}", i + 1); });
  text += fmt::format("\nSo free play has 2^{} classes of states. {}:\n", checks,
                      all_listed ? "Here is one state of each"
                                 : "The sums of these are one state of each") +
          show_sets(game.lights, representatives,
                    [](std::size_t i) { return fmt::format("state {}", i + 1); });
  return text + "\nLights that free play can toggle alone:" + listed(game.lights, classes.alone) +
         "\n";
}

void write_row(const SizeTable& table, const Shape& shape, const StateCounts& counts, Rows& rows) {
  Table::Row row = table.row(rows.text, shape);
  (table.table().format() == Format::bfile ? row : row.count(counts.states))
      .count(counts.unreachable);
}

// One small puzzle, for which text and JSON say more than the counts.
ExitCode report_one(const Game& game, const Arguments& arguments, Format format,
                    const Resources& resources, const SweepRunner& run) {
  const Shape shape = game.lights.layout().shape();
  const SizeTable table(format, {SizeRange::of(shape)}, {"states", "unreachable"}, "unreachable");
  const auto write = [&](const Context& untimed, Rows& rows) {
    const Context context = resources.timed(untimed);
    const StateCounts counts = count(game, arguments, resources, context);
    const std::string details =
        format == Format::text || format == Format::json
            ? describe_classes(game, counts, classes_of(game.puzzle, arguments, context), format)
            : "";
    rows.methods.add(plan_nullity(game.puzzle, method_option(arguments)).method);
    if (format != Format::text) write_row(table, shape, counts, rows);
    // The details go inside the row's object.
    if (format == Format::json) rows.text.resize(rows.text.rfind('}'));
    rows.text += details;
  };
  const double seconds = NullityQuery(arguments).plan(game.puzzle, resources.context()).seconds;
  return run({format,
              format == Format::text ? "" : table.table().header(),
              {stage_of({write, seconds, true})}},
             arguments, resources);
}

}  // namespace

ExitCode sweep_unreachable(const Arguments& arguments, const SweepRunner& run) {
  const Resources resources(arguments);
  const PuzzleFamily family(arguments);
  const auto single = [&] {
    return family.single_to_play(arguments.operand(), resources.context());
  };
  arguments.forbid_with("list", {"resume", "shard"});
  if (arguments.has("list")) {
    return Launch::of_this_process().rank == 0 ? list_states(single(), arguments, resources)
                                               : ExitCode::done;
  }
  if (arguments.has("limit")) throw InputError("--limit needs --list");
  const Format format =
      choose_format(arguments, {Format::csv, Format::json, Format::bfile, Format::text});
  const std::vector<SizeRange> sizes =
      family.has_sizes() ? family.sizes(arguments.operand()) : std::vector<SizeRange>();
  const auto is_small = [](const Shape& s) {
    return std::max({s.rows, s.cols, s.layers}) <= 2'500 && s.rows * s.cols * s.layers <= 2'500;
  };
  if (sizes.empty() || (sizes.size() == 1 && sizes[0].count() == 1 && is_small(sizes[0].at(0)) &&
                        (sizes[0].sides < 3 || sizes[0].layers.first > 1))) {
    return report_one(single(), arguments, format, resources, run);
  }

  const SizeTable table(format, sizes, {"states", "unreachable"}, "unreachable");
  const NullityQuery query(arguments);
  const bool restricted =
      restriction_option(arguments).value_or(Restriction::any) != Restriction::any;
  const auto plan = [&](const Shape& shape) {
    Plan planned = query.plan(family.at(shape), resources.context());
    // A search may take all the memory, so it runs alone.
    if (restricted) planned.bytes = static_cast<double>(resources.memory);
    return planned;
  };
  const auto write = [&](const Shape& shape, const Context& context, Rows& rows) {
    if (!restricted) {
      const Puzzle puzzle = family.at(shape);
      return write_row(table, shape, count_states(puzzle, *query.answer(puzzle, context)), rows);
    }
    Game game = family.game_at(shape);
    game.read_play(arguments);
    write_row(table, shape, count(game, arguments, resources, context), rows);
  };
  return run({format, table.table().header(), {size_stage(sizes, {plan, write}, resources)}},
             arguments, resources);
}

Command unreachable_command() {
  return {
      "unreachable",
      "SIZES",
      "how many states cannot be reached",
      "Counts the states that cannot be reached: in full up to 1,000 digits, and past that as "
      "2^a-2^b.\n"
      "For one size of up to 2,500 cells, text and json also give the parity checks, a state "
      "of\n"
      "each class, and the lights that can be toggled alone.",
      {play_options({{"start", "BOARD", "where play starts; default: the target's opposite"},
                     {"method", "NAME", "for the nullity; default: auto"},
                     {"check", "", "compute by a second method too, and fail if they differ"}}),
       puzzle_options(),
       {"Output",
        {kOutputOption,
         {"format", "NAME",
          "csv (default), json, bfile or text; with --list, text (default), csv, json, png or pbm"},
         {"list", "", "list the states of one size that cannot be reached"},
         {"limit", "N", "list at most N"}}},
       long_run_options(),
       resource_options()},
      {"lightsout unreachable 1..20", "lightsout unreachable 5 --format text",
       "lightsout unreachable 3 --only lit --list"},
      [](const Arguments& arguments) { return sweep_unreachable(arguments, announce_and_run); },
      true};
}

}  // namespace lightsout::cli
