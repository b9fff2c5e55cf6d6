// A question with a source of games. Its table can be resumed, sharded and spread over ranks.
#pragma once

#include <functional>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <lightsout/io/source.hpp>
#include <lightsout/questions/solving.hpp>
#include <lightsout/runs/run.hpp>

namespace lightsout {

/// A question by the name of its command, with that command's options by their names. A flag has an
/// empty value. docs/commands.md lists them all.
struct Question {
  std::string name;
  Settings options = {};
};

/// As in `MinimalQuestion{{"count", ""}, {"search", "walsh"}}`.
struct MinimalQuestion : Question {
  MinimalQuestion(std::initializer_list<std::pair<const std::string, std::string>> given = {})
      : Question{"minimal", {given}} {}
};

/// All that decides a table's bytes.
struct Sweep {
  /// From the options of a command, with its operand as "sizes" or "boards". Throws InputError on a
  /// bad game.
  static Sweep from(std::string_view question, const Settings& settings);

  GameSpec games;
  Question question = {"nullity"};
};

/// Writes the table. A regular file gets a provenance, and a checkpoint until it is finished. A
/// stop throws Cancelled once the finished work is saved. A table with a weaker or missing row goes
/// beside an earlier one of the same sweep, and gives Status::limit. After `join_ranks`, every rank
/// must call it.
Status run_sweep(const Sweep& sweep, const RunOptions& run = {});

/// Writes what the command does: the table, or where the options ask for that, boards or a report.
Status run_request(const Sweep& sweep, const RunOptions& run = {});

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

/// Solves every board on all threads, with one elimination for each game, and gives each solution
/// to `visit` on any of them. A board that meets a limit is named, and the others go on.
Status solve_levels(
    LevelReader& levels, const SolveOptions& options,
    const std::function<void(std::uint64_t number, const Game&, const Solution&)>& visit,
    const RunOptions& run = {});

}  // namespace lightsout
