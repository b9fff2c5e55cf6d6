// Runs stages: it joins the scheduler to a destination, a saver and the other ranks.
#pragma once

#include <lightsout/runs/detail/schedule/stage.hpp>
#include <lightsout/runs/detail/store/destination.hpp>

namespace lightsout::runs {

/// Numbered work, with all that storing its text needs.
struct Stages {
  std::string header;
  std::vector<Stage> list;
  Framing framing = {};
  /// Set where the rows go through a last step on their way to a table, though not to a shard.
  std::function<std::unique_ptr<Destination>(std::unique_ptr<Destination>, const OutputFile*)>
      last_step = {};
  /// For its hooks; the rest is filled in.
  StoreRequest store = {};
};

/// The options with their threads and memory given as numbers, and with these further inputs.
RunOptions settle(RunOptions run, const std::vector<std::string>& inputs);

/// Runs the stages in this process, and keeps nothing but their rows.
Status run_unstored(const std::vector<Stage>& stages, Destination& destination,
                    const RunOptions& run);

/// The same into an output, which it fills.
Status run_into(const Stages& stages, OutputFile& output, const RunOptions& run);

/// Runs them so that they can be resumed, sharded and spread over ranks.
Status run_stored(const Stages& stages, const std::function<Identity()>& identify,
                  const RunOptions& run);

/// What the shards of a sweep hold.
struct ShardWork {
  Identity identity;
  std::vector<RunSummary> runs;
  StoredWork work;
  bool has_all_rows = false;
};

/// Writes the table in this process, computing only what the shards left open.
Status finish_from_shards(const Stages& stages, ShardWork shards, const RunOptions& run);

/// Does the work, and returns the TimedOut or LimitError that ended it, if one did. A limit is met
/// by one item, and the run goes on; any other failure passes through.
std::exception_ptr limit_met(const std::function<void()>& work);

/// Notes that an item met that limit, and what came of it, as in "has no row".
void note_limit(Rows& rows, const std::exception_ptr& limit, const std::string& item,
                std::string_view outcome);

}  // namespace lightsout::runs
