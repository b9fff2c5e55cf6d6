// The sweep runner: it owns the threads, the order of the rows, progress, resuming, shards and MPI.
#pragma once

#include "experiments/cli/resources.hpp"
#include "experiments/output/format.hpp"
#include "experiments/output/output.hpp"
#include "experiments/store/journal.hpp"
#include "experiments/sweep/stage.hpp"

namespace lightsout::cli {

/// Runs the stages in this process, and stores nothing but their rows.
ExitCode run_stages(const std::vector<Stage>& stages, const Resources& resources, Output& output);

/// A table that can be resumed, sharded and spread over ranks.
struct Sweep {
  Format format;
  std::string header;
  std::vector<Stage> stages;
};

/// --resume, --overwrite and --checkpoint-every; with `shards`, also --shard.
OptionGroup long_run_options(bool shards = true);

/// Whether the options make the run store its work.
bool is_stored(const Arguments& arguments);

/// What a sweeping command does with its Sweep: `run_sweep`, or what `merge` puts in its place.
using SweepRunner = std::function<ExitCode(const Sweep&, const Arguments&, const Resources&)>;

ExitCode run_sweep(const Sweep& sweep, const Arguments& arguments, const Resources& resources);

/// What the shards of a sweep hold.
struct ShardWork {
  Identity identity;
  std::vector<Run> runs;
  StoredWork work;
  bool has_all_rows = false;
};

/// Writes the table in this process, computing only what the shards left open.
ExitCode finish_sweep(const Sweep& sweep, ShardWork shards, const Arguments& arguments,
                      const Resources& resources);

}  // namespace lightsout::cli
