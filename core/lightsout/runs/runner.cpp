#include <algorithm>
#include <array>
#include <ctime>

#include <fmt/core.h>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/machine.hpp>
#include <lightsout/base/wording.hpp>
#include <lightsout/runs/detail/cluster/ranks.hpp>
#include <lightsout/runs/detail/schedule/periodic_saver.hpp>
#include <lightsout/runs/detail/schedule/scheduler.hpp>
#include <lightsout/runs/detail/store/provenance.hpp>
#include <lightsout/runs/run.hpp>
#include <lightsout/runs/runner.hpp>

namespace lightsout::runs {
namespace {

RunSummary this_run(const RunOptions& run) {
  const std::time_t now = std::time(nullptr);
  std::tm utc{};
  std::array<char, 32> started{};
  std::strftime(started.data(), started.size(), "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &utc));
  return {run.command_line,
          std::string(version()),
          std::string(instruction_set()),
          started.data(),
          run.context.threads,
          {},
          {}};
}

// Only a stream of graphs is checked as it is read.
void require_rereadable(const Identity& identity, const RunOptions& run, int ranks) {
  for (const std::string& option : piped_options(identity)) {
    if (ranks > 1)
      throw InputError(
          fmt::format("{} needs a regular file, which every rank reads", spelled(option)));
    if (option != "graph" && (run.resume || run.shard))
      throw InputError(fmt::format("with {}, {} needs a regular file",
                                   spelled(run.resume ? "resume" : "shard"), spelled(option)));
  }
}

std::unique_ptr<Destination> open_destination(OutputFile& output, const StoreRequest& request,
                                              bool is_shard, const Framing& framing) {
  if (request.resume && output.file().empty())
    throw InputError(worded("`resume` needs `output` with a regular file"));
  if (!output.file().empty()) output.claim();
  if (is_shard) return shard_destination(output, request);
  output.frame(framing);
  if (!output.file().empty()) return table_destination(output, request);
  output.set_header(request.header);
  return plain_destination(output);
}

// The failure that led here is the one to report.
void keep_unfinished(Scheduler& scheduler, Destination& destination, Status code) noexcept {
  for (const bool saving : {true, false}) {
    try {
      if (!saving) {
        destination.end(scheduler.ending(code, false));
      } else if (code != Status::bad_input && code != Status::check_failed) {
        scheduler.save();
      }
    } catch (...) {
      continue;
    }
  }
}

// A stop may also end the source of a pipe, and with it the sweep, which is then not complete.
Status run_to_the_end(Scheduler& scheduler, const RunOptions& run) {
  const Status status = scheduler.run();
  if (detail::is_stopped(run.context)) throw Cancelled();
  return status;
}

Status run_and_save(Scheduler& scheduler, Destination& destination, const OutputFile& output,
                    const RunOptions& run) {
  std::exception_ptr failed_save;
  const auto save = [&] {
    try {
      scheduler.save();
    } catch (...) {
      scheduler.fail(failed_save = std::current_exception());
    }
  };
  const auto before_exit = [&] {
    save();
    keep_unfinished(scheduler, destination, Status::stopped);
    if (failed_save) run.tell(Failure::of(failed_save).message);
    if (run.context.announce)
      run.context.announce(worded("interrupted; the same command with `resume` goes on from here"));
  };
  try {
    std::optional<PeriodicSaver> saver;
    StopToken* stop = run.context.stop;
    if (stop != nullptr && (!stop->exits() || output.file().empty())) stop = nullptr;
    if (destination.keeps_work())
      saver.emplace(std::max(1e-3, run.checkpoint_seconds), save, stop, before_exit);
    const Status status = run_to_the_end(scheduler, run);
    saver.reset();
    if (failed_save) std::rethrow_exception(failed_save);
    if (run.shard) scheduler.save();
    destination.end(scheduler.ending(status, true));
    return status;
  } catch (...) {
    if (destination.keeps_work())
      keep_unfinished(scheduler, destination, Failure::of(std::current_exception()).code);
    throw;
  }
}

Status write_table(const Stages& stages, ShardWork given, int ranks, const RunOptions& run) {
  if (run.resume && run.overwrite)
    throw InputError(worded("`resume` cannot be combined with `overwrite`"));
  given.runs.push_back(this_run(run));
  OutputFile output(run);
  StoreRequest request = stages.store;
  request.identity = given.identity;
  request.runs = given.runs;
  request.header = stages.header;
  request.resume = run.resume;
  request.time_limit = run.time_limit ? fmt::format("{}s", *run.time_limit) : "";
  request.starts_over = given.has_all_rows;
  if (run.shard) request.extends = nullptr;
  std::unique_ptr<Destination> destination =
      open_destination(output, request, run.shard.has_value(), stages.framing);
  if (stages.last_step && !run.shard)
    destination = stages.last_step(std::move(destination), &output);
  StoredWork stored = destination->stored_work();
  stored.add(std::move(given.work));
  Scheduler scheduler(stages.list, *destination, std::move(stored), run.shard, ranks, run);
  std::optional<RankServer> server;
  if (ranks > 1) server.emplace(scheduler, given.identity);
  const Status status = run_and_save(scheduler, *destination, output, run);
  if (server) server->dismiss_ranks();
  return output.was_set_aside() ? std::max(status, Status::limit) : status;
}

}  // namespace

RunOptions settle(RunOptions run, const std::vector<std::string>& inputs) {
  run.context.threads = detail::thread_count(run.context);
  if (run.context.memory == 0) run.context.memory = available_memory();
  if (run.shard) Shard::parse(run.shard->text());
  run.inputs.insert(run.inputs.end(), inputs.begin(), inputs.end());
  return run;
}

Status run_unstored(const std::vector<Stage>& stages, Destination& destination,
                    const RunOptions& run) {
  Scheduler scheduler(stages, destination, {}, std::nullopt, 1, run);
  const Status status = run_to_the_end(scheduler, run);
  destination.end(scheduler.ending(status, true));
  return status;
}

Status run_into(const Stages& stages, OutputFile& output, const RunOptions& run) {
  output.frame(stages.framing);
  output.set_header(stages.header);
  std::unique_ptr<Destination> destination = plain_destination(output);
  if (stages.last_step) destination = stages.last_step(std::move(destination), &output);
  Status status = Status::done;
  output.fill([&] { status = run_unstored(stages.list, *destination, run); });
  return output.was_set_aside() ? std::max(status, Status::limit) : status;
}

Status run_stored(const Stages& stages, const std::function<Identity()>& identify,
                  const RunOptions& run) {
  const Launch launch = joined_transport() != nullptr ? Launch::of_this_process() : Launch();
  ShardWork nothing;
  if (launch.ranks > 1 || run.output != "-" || run.shard) nothing.identity = identify();
  require_rereadable(nothing.identity, run, launch.ranks);
  if (launch.rank == 0) return write_table(stages, std::move(nothing), launch.ranks, run);
  work_for_rank_zero(stages.list, nothing.identity, run);
  return Status::done;
}

Status finish_from_shards(const Stages& stages, ShardWork shards, const RunOptions& run) {
  return write_table(stages, std::move(shards), 1, run);
}

std::exception_ptr limit_met(const std::function<void()>& work) {
  try {
    work();
    return nullptr;
  } catch (const TimedOut&) {
    return std::current_exception();
  } catch (const LimitError&) {
    return std::current_exception();
  }
}

void note_limit(Rows& rows, const std::exception_ptr& limit, const std::string& item,
                std::string_view outcome) {
  try {
    std::rethrow_exception(limit);
  } catch (const TimedOut& late) {
    rows.note(Status::limit,
              fmt::format("{}, and {}", TimedOut(late.seconds(), item).what(), outcome));
  } catch (const LimitError& error) {
    rows.note(Status::limit, fmt::format("{} {}: {}", item, outcome, error.what()));
  }
}

}  // namespace lightsout::runs
