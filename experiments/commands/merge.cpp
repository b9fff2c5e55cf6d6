#include <array>

#include <fmt/core.h>

#include <lightsout/base/detail/names.hpp>

#include "experiments/commands/commands.hpp"
#include "experiments/output/status.hpp"
#include "experiments/store/identity.hpp"
#include "experiments/store/shard_set.hpp"

namespace lightsout::cli {
namespace {

// Stages with no tasks of their own: every row comes from a shard.
std::vector<Stage> stages_of(const Outline& outline) {
  std::vector<Stage> stages;
  for (const std::uint64_t items : outline.items_by_stage) {
    stages.push_back({items, static_cast<double>(items), [](Span span) -> std::optional<Task> {
                        throw InputError(fmt::format("no shard holds item {}", span.first + 1));
                      }});
  }
  return stages;
}

Format stored_format(const Identity& identity, const Arguments& arguments) {
  const auto setting = identity.settings.find("format");
  const Format format =
      format_named(setting != identity.settings.end() ? setting->second.value : "");
  if (choose_format(arguments, {format, Format::csv, Format::json, Format::bfile}) != format) {
    print_message(fmt::format("the shards hold {}, so {} does too", name_of(format),
                              *arguments.get("output")));
  }
  return format;
}

// Runs the shards' command once more, which finds its pieces done.
ExitCode finish_from_pieces(ShardWork& shards, const std::string& time_limit,
                            const Arguments& arguments) {
  struct Sweeping {
    std::string_view name;
    Command (*command)();
    ExitCode (*sweep)(const Arguments&, const SweepRunner&);
  };
  constexpr std::array<Sweeping, 3> kCommands = {
      {{"nullity", nullity_command, sweep_nullity},
       {"minimal", minimal_command, sweep_minimal},
       {"unreachable", unreachable_command, sweep_unreachable}}};
  const Sweeping& original = detail::find_named(kCommands, shards.identity.command, "sweep");
  std::vector<std::string> words = words_of(shards.identity);
  for (const Option& option : resource_options().options) {
    const std::string name(option.name.substr(0, option.name.find(',')));
    if (const auto value = arguments.get(name))
      words.push_back("--" + name + (value->empty() ? "" : "=" + *value));
  }
  if (!time_limit.empty() && !arguments.has("time-limit"))
    words.push_back("--time-limit=" + time_limit);
  return original.sweep(
      Arguments(original.command(), words),
      [&](const Sweep& sweep, const Arguments& repeated, const Resources& resources) {
        if (const auto other = difference(shards.identity, identify(repeated, sweep.format)))
          throw InputError("the shards were made with " + *other);
        return finish_sweep(sweep, std::move(shards), arguments, resources);
      });
}

ExitCode run(const Arguments& arguments) {
  const Resources resources(arguments);
  ShardSet set = ShardSet::read(arguments.operands());
  const Format format = stored_format(set.identity, arguments);
  ShardWork shards{std::move(set.identity), std::move(set.end.runs), std::move(set.work),
                   !set.end.outline.defers};
  if (set.end.outline.defers) return finish_from_pieces(shards, set.end.time_limit, arguments);
  return finish_sweep({format, set.end.header, stages_of(set.end.outline)}, std::move(shards),
                      arguments, resources);
}

}  // namespace

Command merge_command() {
  return {
      "merge",
      "SHARD...",
      "joins the shards of a sweep",
      "Joins the files that --shard wrote, in any order, into the table that one run would have\n"
      "written, in the shards' format. It refuses shards that are missing, repeated, unfinished,\n"
      "damaged or of different sweeps.",
      {{"Output", {kOutputOption}}, long_run_options(false), resource_options()},
      {"for i in 1 2 3 4; do lightsout nullity 1..1e6 --shard $i/4 -o part$i.shard; done",
       "lightsout merge part*.shard -o table.csv"},
      run};
}

}  // namespace lightsout::cli
