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
};

/// Has the columns nullity, presses, lower_bound and proven. The start may also be "random".
struct MinimalQuestion {
  Search search = Search::automatic;
  bool use_symmetry = true;
  /// For the random start.
  std::uint64_t seed = 1;
  /// Adds the column top_row.
  bool top_row = false;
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

/// All that decides a table's bytes.
struct Sweep {
  /// `question` is "nullity", "minimal", "unreachable" or "worst". Throws InputError on a bad
  /// value.
  static Sweep from(std::string_view question, const Settings& settings);
  /// The reverse, with the defaults left out.
  std::string_view question_name() const;
  Settings settings() const;

  GameSpec games;
  std::variant<NullityQuestion, MinimalQuestion, UnreachableQuestion, WorstQuestion> question = {};
  Options options = {};
  Format format = Format::csv;
  /// Adds each graph's text, as the column graph6.
  bool echo = false;
};

/// Writes the table. A regular file gets a provenance, and a checkpoint until it is finished. A
/// stop throws Cancelled once the finished work is saved. After `join_ranks`, every rank must call
/// it.
Status run_sweep(const Sweep& sweep, const RunOptions& run = {});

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
