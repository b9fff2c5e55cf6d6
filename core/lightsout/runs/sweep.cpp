#include <algorithm>

#include <fmt/core.h>

#include <lightsout/base/detail/duration.hpp>
#include <lightsout/base/wording.hpp>
#include <lightsout/io/numbers.hpp>
#include <lightsout/runs/cluster.hpp>
#include <lightsout/runs/detail/store/identity.hpp>
#include <lightsout/runs/detail/store/shard_set.hpp>
#include <lightsout/runs/detail/sweeps/last_step.hpp>
#include <lightsout/runs/detail/sweeps/question.hpp>
#include <lightsout/runs/detail/sweeps/size_order.hpp>

namespace lightsout {
namespace {

using namespace runs;

bool has_long_sizes(const Sweep& sweep) {
  const auto* nullity = std::get_if<NullityQuestion>(&sweep.question);
  return nullity != nullptr && !nullity->long_sizes.empty();
}

// Makes the sweep's stages, which last until `use` returns. With no format, rows stay values.
Status with_stages(const Sweep& sweep, std::optional<Format> format, const RunOptions& run,
                   const UseStages& use, std::function<Status(const Game&)> if_single = {}) {
  if (sweep.format == Format::png || sweep.format == Format::pbm)
    throw InputError("a table is no image");
  if (sweep.format == Format::flip || sweep.format == Format::mtx)
    throw InputError(fmt::format("{} holds boards, and no table", name_of(sweep.format)));
  if (sweep.echo && !sweep.games.graph) throw InputError("--echo needs --graph");
  const bool is_modular =
      sweep.games.is_modular() || std::holds_alternative<DeterminantQuestion>(sweep.question);
  if (is_modular && has_long_sizes(sweep))
    throw InputError("a side past 2^62 takes lights of two states");
  if (is_modular && run.modular == nullptr)
    throw InputError("this table needs modular::sweeps() as the run's option `modular`");
  const Source source(is_modular ? run.modular->frames_of(sweep.games) : sweep.games);
  SweepSetting setting{source, sweep.options, format, sweep.echo, run, sweep.rows};
  if (!setting.wants_rows() && !run.resume && !run.shard) setting.if_single = std::move(if_single);
  const UseStages with_last_step = [&](Stages stages) {
    stages.last_step = last_step_for(sweep.rows, format);
    stages.format = sweep.format;
    return use(stages);
  };
  if (is_modular) return run.modular->ask(sweep, setting, with_last_step);
  const auto ask_here = [&]<class Asked>(const Asked& question) -> Status {
    if constexpr (std::is_same_v<Asked, DeterminantQuestion>) {
      throw std::logic_error("a determinant was not handed over");
    } else {
      return ask(question, setting, with_last_step);
    }
  };
  return std::visit(ask_here, sweep.question);
}

// Where the sweep goes on after the rows of a shorter one.
Position position_after(const Sweep& shorter, Position end, const Sweep& sweep,
                        const Stages& stages, const RunOptions& run) {
  if (!sweep.rows.tally.empty()) throw InputError("a tally cannot be extended");
  if (has_long_sizes(shorter) || has_long_sizes(sweep))
    throw InputError("a table with a side past 2^62 cannot be extended");
  std::uint64_t done = sizes_in_common(shorter, sweep);
  const auto require_rows = [](const Stages& earlier) {
    if (earlier.is_report) throw InputError("the report on one size is not the start of a table");
    return Status::done;
  };
  // A b-file may have ended before its last size.
  with_stages(shorter, shorter.format, run, [&](const Stages& earlier) {
    if (earlier.sizes.empty()) done = std::min(done, end.item);
    for (const auto& [stage, before, count] : earlier.sizes) {
      if (end < Position{stage, earlier.list[stage].items})
        done = std::min(done, before + (end.stage == stage ? end.item : 0));
    }
    return require_rows(earlier);
  });
  require_rows(stages);
  if (stages.sizes.empty()) return {0, done};
  const auto& [stage, before, count] = *std::ranges::find_if(
      stages.sizes, [&](const SizesOfStage& part) { return done <= part.before + part.count; });
  const std::uint64_t items = stages.list[stage].items;
  if (done == before + count) return {stage, items};
  if (items != count && done > before)
    throw InputError(
        "--primitive sieves a range as a whole, so give the new sizes after a comma, as in "
        "1..1000,1001..2000");
  return {stage, done - before};
}

// Work that an earlier release began in spite of these rules may go on.
void require_honest_file(const Sweep& sweep, const RunOptions& run) {
  // Only rank 0 is sure to see the file.
  if (run.resume && Launch::of_this_process().rank > 0) return;
  const auto stored = [&] { return run.resume ? stored_identity(run.output) : std::nullopt; };
  if (const std::optional<std::string> gaps = gaps_in_bfile(sweep)) {
    const std::optional<Identity> begun = stored();
    if (!begun || !gaps_in_bfile(sweep_of(*begun))) throw InputError(*gaps);
  }
  if (!run.shard) return;
  try {
    require_fitting_name(run.output, std::nullopt,
                         "a shard is no table; name it as in part1.shard, and choose the table's "
                         "format with --format");
  } catch (const InputError&) {
    if (!stored()) throw;
  }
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

Status run_sweep(const Sweep& sweep, const RunOptions& run) { return run_sweep(sweep, run, {}); }

Status run_sweep(const Sweep& sweep, const RunOptions& run,
                 const std::function<Status(const Game&)>& if_single) {
  const RunOptions settled = settle(run, input_files(sweep));
  return with_stages(
      sweep, sweep.format, settled,
      [&](Stages stages) {
        require_honest_file(sweep, settled);
        announce_whole(stages, settled);
        stages.extends = [&](const Identity& shorter, Position end) {
          return position_after(sweep_of(shorter), end, sweep, stages, settled);
        };
        // An identity costs a pass over the input files.
        return run_stored(
            stages, [&] { return identify(sweep, run.shard); }, settled);
      },
      if_single);
}

Status merge_shards(const std::vector<std::string>& paths, const RunOptions& run) {
  if (run.shard) throw InputError("a merge cannot be sharded");
  RunOptions settled = settle(run, paths);
  ShardSet set = ShardSet::read(paths);
  const Sweep sweep = sweep_of(set.identity);
  require_fitting_name(run.output, sweep.format,
                       fmt::format("the shards hold {}", name_of(sweep.format)));
  ShardWork shards{set.identity, std::move(set.end.runs), std::move(set.work),
                   !set.end.outline.defers};
  if (shards.has_all_rows)
    return finish_from_shards({.header = set.end.header,
                               .columns = {},
                               .list = stored_stages(set.end.outline),
                               .last_step = last_step_for(sweep.rows, sweep.format),
                               .format = sweep.format},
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
    std::unique_ptr<Destination> destination = value_destination(visit_all);
    if (stages.last_step) destination = stages.last_step(std::move(destination), nullptr);
    return run_unstored(stages.list, *destination, settled);
  });
}

Value Row::operator[](std::string_view column) const {
  const std::size_t index = std::ranges::find(columns, column) - columns.begin();
  if (index == columns.size()) throw InputError("the table has no column " + in_quotes(column));
  return values[index];
}

}  // namespace lightsout
