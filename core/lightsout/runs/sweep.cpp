#include <algorithm>

#include <fmt/core.h>

#include <lightsout/base/detail/duration.hpp>
#include <lightsout/base/wording.hpp>
#include <lightsout/io/numbers.hpp>
#include <lightsout/runs/detail/store/identity.hpp>
#include <lightsout/runs/detail/store/shard_set.hpp>
#include <lightsout/runs/detail/sweeps/question.hpp>

namespace lightsout {
namespace {

using namespace runs;

// Makes the sweep's stages, which last until `use` returns. With no format, rows stay values.
Status with_stages(const Sweep& sweep, std::optional<Format> format, const RunOptions& run,
                   const UseStages& use) {
  if (sweep.format == Format::png || sweep.format == Format::pbm)
    throw InputError("a table is no image");
  if (sweep.echo && !sweep.games.graph) throw InputError("--echo needs --graph");
  const Source source(sweep.games);
  const SweepSetting setting{source, sweep.options, format, sweep.echo, run};
  return std::visit([&](const auto& question) { return ask(question, setting, use); },
                    sweep.question);
}

// Whatever part of it falls to this run.
void announce_whole(const Stages& stages, const RunOptions& run) {
  double seconds = 0;
  double items = 0;
  for (const Stage& stage : stages.list) {
    seconds += stage.seconds + (stage.prepare ? stage.prepare->weight : 0);
    items += static_cast<double>(stage.items);
  }
  detail::announce("the whole sweep", seconds, run.context.within(run.time_limit), items);
}

// Stages with no tasks of their own: every row comes from a shard.
std::vector<Stage> stored_stages(const Outline& outline) {
  std::vector<Stage> stages;
  for (const std::uint64_t items : outline.items_by_stage) {
    stages.push_back({items, static_cast<double>(items), [](Span span) -> std::optional<Task> {
                        throw InputError(fmt::format("no shard holds item {}", span.first + 1));
                      }});
  }
  return stages;
}

}  // namespace

Status run_sweep(const Sweep& sweep, const RunOptions& run) {
  const RunOptions settled = settle(run, input_files(sweep));
  return with_stages(sweep, sweep.format, settled, [&](const Stages& stages) {
    announce_whole(stages, settled);
    // An identity costs a pass over the input files.
    return run_stored(
        stages, [&] { return identify(sweep, run.shard); }, settled);
  });
}

Status merge_shards(const std::vector<std::string>& paths, const RunOptions& run) {
  if (run.shard) throw InputError("a merge cannot be sharded");
  RunOptions settled = settle(run, paths);
  ShardSet set = ShardSet::read(paths);
  const Sweep sweep = sweep_of(set.identity);
  if (choose_format({{{"output", run.output}}},
                    {sweep.format, Format::csv, Format::json, Format::bfile}) != sweep.format)
    run.tell(fmt::format("the shards hold {}, so {} does too", name_of(sweep.format), run.output));
  ShardWork shards{set.identity, std::move(set.end.runs), std::move(set.work),
                   !set.end.outline.defers};
  if (shards.has_all_rows)
    return finish_from_shards({set.end.header, {}, stored_stages(set.end.outline)},
                              std::move(shards), settled);
  // The sweep runs once more, and finds its pieces done.
  if (!run.time_limit && !set.end.time_limit.empty())
    settled.time_limit = parse_seconds(set.end.time_limit);
  return with_stages(sweep, sweep.format, settled, [&](const Stages& stages) {
    if (const auto other = difference(set.identity, identify(sweep, {})))
      throw InputError("the shards were made with " + *other);
    return finish_from_shards(stages, std::move(shards), settled);
  });
}

Status for_each_row(const Sweep& sweep, const std::function<void(const Row&)>& visit,
                    const RunOptions& run,
                    const std::function<void(std::span<const std::string_view>)>& start) {
  if (run.shard || run.resume)
    throw InputError("rows as values are not stored, so they take no shard and do not resume");
  const RunOptions settled = settle(run, {});
  return with_stages(sweep, std::nullopt, settled, [&](const Stages& stages) {
    announce_whole(stages, settled);
    if (start) start(stages.columns);
    const auto visit_all = [&](std::span<const Value> values) {
      const std::size_t width = stages.columns.size();
      for (std::size_t at = 0; at < values.size(); at += width)
        visit({stages.columns, values.subspan(at, width)});
    };
    return run_unstored(stages.list, *value_destination(visit_all), settled);
  });
}

Value Row::operator[](std::string_view column) const {
  const std::size_t index = std::ranges::find(columns, column) - columns.begin();
  if (index == columns.size()) throw InputError("the table has no column " + in_quotes(column));
  return values[index];
}

}  // namespace lightsout
