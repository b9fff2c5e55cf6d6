// A table with a row for each size or graph, which can be resumed, sharded and spread over ranks.
#pragma once

#include <lightsout/io/game_spec.hpp>
#include <lightsout/io/table.hpp>
#include <lightsout/minimal/least_weight.hpp>
#include <lightsout/runs/run_options.hpp>
#include <lightsout/runs/status.hpp>

namespace lightsout {

/// Has the column nullity.
struct NullityQuestion {
  enum class Keep {
    all,
    singular,
    primitive,  ///< see `primitive_squares`
  };

  Keep keep = Keep::all;
  /// How many of the sizes a second method confirms, and the seed that picks them.
  std::uint64_t sample = 0;
  std::uint64_t seed = 1;
  /// Adds the columns lights, buttons and rank.
  bool rank = false;
  /// Adds the columns solutions and classes, for the start: see `count_solutions`.
  bool solutions = false;
  /// In place of the games' sizes, a text in which one side of a size may have up to 1,000 digits,
  /// as in "199x10^41". The columns rows and cols then hold Counts.
  std::string long_sizes = {};
};

/// Has the columns nullity, presses, lower_bound and proven. The start may also be "random".
struct MinimalQuestion {
  Search search = Search::automatic;
  bool use_symmetry = true;
  /// For the random start.
  std::uint64_t seed = 1;
  /// Adds the column top_row.
  bool top_row = false;
  /// Adds the columns shortest and shortest_classes: see `count_shortest`.
  bool count = false;
  /// Gives a row for each number of presses instead, with the columns presses and solutions.
  bool by_presses = false;
  /// Asks about the quiet patterns, and not about a start's solutions.
  bool quiet_patterns = false;
};

/// Has the columns states and unreachable.
struct UnreachableQuestion {};

/// Has the columns nullity, presses, upper_bound and proven. See WorstOptions.
struct WorstQuestion {
  /// Puts lights_left in place of presses.
  bool closest = false;
  /// Adds the column start.
  bool board = false;
  std::optional<double> effort = {};
};

/// Has a row for each distance, with the columns presses and states.
struct DepthsQuestion {};

/// Has the columns states, solvable, worst, no_moves, no_predecessor and not_reached_from_all.
struct ReachQuestion {
  /// Gives the columns orbits and lights_left instead: see Orbits.
  bool orbits = false;
  /// With that, gives a row for each orbit, or for the start's if there is one. The columns are
  /// orbit, states, lights, lights_left, state and closest.
  bool list = false;
};

/// Has the columns solvable, presses, proven and solution; under a restriction, also sequence.
struct SolveQuestion {
  bool minimal = false;
  /// Adds the column lights_left.
  bool closest = false;
  /// Adds the column hint, and implies `minimal`.
  bool hint = false;
};

/// Has a row for each quiet pattern of a basis, with the columns pattern, presses and buttons.
struct KernelQuestion {};

/// Has the column determinant. It needs `RunOptions::modular`.
struct DeterminantQuestion {};

/// Which rows a table gets, and what becomes of them.
struct RowOptions {
  bool is_plain() const { return where.empty() && tally.empty() && column.empty() && !offset; }

  /// Conditions that must all hold, as in "nullity>0,rows<=cols".
  std::string where = {};
  /// If given, the table has these columns and count: how many rows had each choice of values.
  std::vector<std::string> tally = {};
  /// The column that a b-file gets, if not the question's own.
  std::string column = {};
  /// Numbers a b-file's lines from this. Without it, rows that would leave gaps are refused.
  std::optional<std::uint64_t> offset = {};
};

/// All that decides a table's bytes.
struct Sweep {
  /// `question` is the name of its command, such as "nullity". Throws InputError on a bad value.
  static Sweep from(std::string_view question, const Settings& settings);
  /// The reverse, with the defaults left out.
  std::string_view question_name() const;
  Settings settings() const;

  GameSpec games;
  std::variant<NullityQuestion, MinimalQuestion, UnreachableQuestion, WorstQuestion, DepthsQuestion,
               ReachQuestion, SolveQuestion, KernelQuestion, DeterminantQuestion>
      question = {};
  Options options = {};
  Format format = Format::csv;
  /// Adds each graph's text, as the column graph6.
  bool echo = false;
  RowOptions rows = {};
};

/// Writes the table. A regular file gets a provenance, and a checkpoint until it is finished. A
/// stop throws Cancelled once the finished work is saved. A table with a weaker or missing row goes
/// beside an earlier one of the same sweep, and gives Status::limit. After `join_ranks`, every rank
/// must call it.
Status run_sweep(const Sweep& sweep, const RunOptions& run = {});

/// The same, except that a source of just one game goes to `if_single`, and no table is written. It
/// can tell that of a stream, which is read only once.
Status run_sweep(const Sweep& sweep, const RunOptions& run,
                 const std::function<Status(const Game&)>& if_single);

/// Joins the files that shards wrote into the table of one run, in their format. Throws InputError
/// if one is missing, repeated, unfinished, damaged or of another sweep.
Status merge_shards(const std::vector<std::string>& paths, const RunOptions& run = {});

struct Row {
  std::span<const std::string_view> columns;
  /// One for each column. Some are empty for an unsolvable size.
  std::span<const Value> values;

  /// Throws InputError if there is no such column.
  Value operator[](std::string_view column) const;
};

/// Gives the rows as values, in order and on one thread at a time. Nothing is written or stored.
/// `start` gets the columns first, even if no row follows.
Status for_each_row(const Sweep& sweep, const std::function<void(const Row&)>& visit,
                    const RunOptions& run = {},
                    const std::function<void(std::span<const std::string_view>)>& start = {});

}  // namespace lightsout
