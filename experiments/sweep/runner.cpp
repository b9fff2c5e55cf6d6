#include "experiments/sweep/runner.hpp"

#include <algorithm>
#include <array>
#include <ctime>

#include <fmt/core.h>

#include <lightsout/base/machine.hpp>
#include <lightsout/io/numbers.hpp>

#include "experiments/cli/failure.hpp"
#include "experiments/cluster/launch.hpp"
#include "experiments/cluster/ranks.hpp"
#include "experiments/store/identity.hpp"
#include "experiments/sweep/foreman.hpp"
#include "experiments/sweep/saver.hpp"

namespace lightsout::cli {
namespace {

Run this_run(const Arguments& arguments, const Resources& resources) {
  const std::time_t now = std::time(nullptr);
  std::tm utc{};
  std::array<char, 32> started{};
  std::strftime(started.data(), started.size(), "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &utc));
  return {arguments.command_line(),
          std::string(version()),
          std::string(instruction_set()),
          started.data(),
          resources.threads,
          {},
          {}};
}

double checkpoint_seconds(const Arguments& arguments) {
  return std::max(1e-3, arguments.parse("checkpoint-every", parse_seconds).value_or(1));
}

// Only a stream of graphs is checked as it is read.
void require_rereadable(const Identity& identity, const Arguments& arguments, int ranks) {
  for (const std::string& option : piped_options(identity)) {
    if (ranks > 1)
      throw InputError(fmt::format("--{} needs a regular file, which every rank reads", option));
    for (const std::string_view mode : {"resume", "shard"}) {
      if (option != "graph" && arguments.has(mode))
        throw InputError(fmt::format("with --{}, --{} needs a regular file", mode, option));
    }
  }
}

std::unique_ptr<Destination> open_destination(Output& output, const StoreRequest& request,
                                              bool is_shard, bool overwrite) {
  if (request.resume && output.file().empty())
    throw InputError("--resume needs -o with a regular file");
  if (!output.file().empty()) {
    // Even with no provenance, the file may be a finished table.
    if (!request.resume && !overwrite && output.bytes_on_disk() > 0) output.start_replacement({});
    output.claim();
  }
  if (is_shard) return shard_destination(output, request);
  if (!output.file().empty()) return table_destination(output, request);
  output.set_header(request.header);
  return plain_destination(output);
}

// The failure that led here is the one to report.
void keep_unfinished(Foreman& foreman, Destination& destination, ExitCode code) noexcept {
  for (const bool saving : {true, false}) {
    try {
      if (!saving) {
        destination.end(foreman.ending(code, false));
      } else if (code != ExitCode::bad_input && code != ExitCode::check_failed) {
        foreman.save();
      }
    } catch (...) {
      continue;
    }
  }
}

ExitCode see_through(Foreman& foreman, Destination& destination, const Output& output,
                     const Arguments& arguments, bool is_shard) {
  std::exception_ptr failed_save;
  const auto save = [&] {
    try {
      foreman.save();
    } catch (...) {
      foreman.fail(failed_save = std::current_exception());
    }
  };
  const std::function<void()> on_interrupt = [&] {
    save();
    keep_unfinished(foreman, destination, ExitCode::interrupted);
    if (failed_save) print_message(Failure::of(failed_save).message);
    if (!arguments.has("quiet"))
      print_message("interrupted; the same command with --resume goes on from here");
  };
  try {
    std::optional<Saver> saver;
    if (destination.keeps_work())
      saver.emplace(checkpoint_seconds(arguments), save,
                    output.file().empty() ? nullptr : on_interrupt);
    const ExitCode code = foreman.run();
    saver.reset();
    if (failed_save) std::rethrow_exception(failed_save);
    if (is_shard) foreman.save();
    destination.end(foreman.ending(code, true));
    return code;
  } catch (...) {
    if (destination.keeps_work())
      keep_unfinished(foreman, destination, Failure::of(std::current_exception()).code);
    throw;
  }
}

ExitCode lead(const Sweep& sweep, ShardWork given, int ranks, const Arguments& arguments,
              const Resources& resources) {
  arguments.forbid_with("resume", {"overwrite"});
  checkpoint_seconds(arguments);
  const std::optional<Shard> shard = arguments.parse("shard", Shard::parse);
  given.runs.push_back(this_run(arguments, resources));
  Output output(arguments);
  const std::unique_ptr<Destination> destination =
      open_destination(output,
                       {given.identity, given.runs, sweep.header, arguments.has("resume"),
                        arguments.get("time-limit").value_or(""), given.has_all_rows},
                       shard.has_value(), arguments.has("overwrite"));
  StoredWork stored = destination->stored_work();
  stored.add(std::move(given.work));
  Foreman foreman(sweep.stages, *destination, std::move(stored), shard, ranks, resources);
  std::optional<RankServer> server;
  if (ranks > 1) server.emplace(foreman, given.identity);
  const ExitCode code = see_through(foreman, *destination, output, arguments, shard.has_value());
  if (server) server->dismiss_ranks();
  return code;
}

}  // namespace

ExitCode run_stages(const std::vector<Stage>& stages, const Resources& resources, Output& output) {
  const std::unique_ptr<Destination> destination = plain_destination(output);
  Foreman foreman(stages, *destination, {}, std::nullopt, 1, resources);
  const ExitCode code = foreman.run();
  destination->end(foreman.ending(code, true));
  return code;
}

OptionGroup long_run_options(bool shards) {
  OptionGroup group{
      "Long runs",
      {{"resume", "", "go on with the unfinished file of -o; with none, start afresh"},
       {"overwrite", "", "replace the file of -o even if it is unfinished"},
       {"checkpoint-every", "TIME", "how often finished work is saved; default: 1s"}}};
  if (shards) {
    group.options.push_back(
        {"shard", "I/K", "do part I of K, from 1, and write a shard for `lightsout merge`"});
  }
  return group;
}

bool is_stored(const Arguments& arguments) {
  return arguments.get("output").value_or("-") != "-" || arguments.has("shard");
}

ExitCode run_sweep(const Sweep& sweep, const Arguments& arguments, const Resources& resources) {
  const Launch launch = Launch::of_this_process();
  if (launch.unconnected_tasks > 0 && !arguments.has("shard")) {
    throw InputError(fmt::format(
        "srun started {} tasks with no MPI, and each would do the whole sweep; use srun "
        "--mpi=pmix or --shard; {}",
        launch.unconnected_tasks, kHowToRunAlone));
  }
  ShardWork nothing;
  // An identity costs a pass over the input files.
  if (launch.ranks > 1 || is_stored(arguments))
    nothing.identity = identify(arguments, sweep.format);
  require_rereadable(nothing.identity, arguments, launch.ranks);
  if (launch.rank == 0) return lead(sweep, std::move(nothing), launch.ranks, arguments, resources);
  work_for_rank_zero(sweep.stages, nothing.identity, resources);
  return ExitCode::done;
}

ExitCode finish_sweep(const Sweep& sweep, ShardWork shards, const Arguments& arguments,
                      const Resources& resources) {
  return lead(sweep, std::move(shards), 1, arguments, resources);
}

}  // namespace lightsout::cli
