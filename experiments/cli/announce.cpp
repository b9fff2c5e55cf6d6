#include "experiments/cli/announce.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <lightsout/base/detail/duration.hpp>

#include "experiments/cluster/launch.hpp"
#include "experiments/output/status.hpp"

namespace lightsout::cli {
namespace {

constexpr double kLongSeconds = 1800;

double within_limit(double seconds, double items, const Resources& resources) {
  if (!resources.time_limit) return seconds;
  return std::min(seconds, items * *resources.time_limit * resources.threads);
}

}  // namespace

void announce(std::string_view job, double seconds, const Resources& resources, double items) {
  seconds = within_limit(seconds, items, resources);
  if (seconds <= kLongSeconds || resources.quiet || Launch::of_this_process().rank != 0) return;
  print_message(fmt::format("{} may take {} of processor time{}", job,
                            detail::describe_seconds(seconds),
                            resources.time_limit ? "" : "; --time-limit sets a bound"));
}

void announce(std::string_view work, const Puzzle& puzzle, const Plan& plan,
              const Resources& resources) {
  if (as_it_will_run(plan).seconds > kLongSeconds &&
      plan.bytes <= static_cast<double>(resources.memory))
    announce(fmt::format("{} {}", work, describe(puzzle)), plan.seconds, resources);
}

ExitCode announce_and_run(const Sweep& sweep, const Arguments& arguments,
                          const Resources& resources) {
  double seconds = 0;
  double items = 0;
  for (const Stage& stage : sweep.stages) {
    seconds += stage.seconds + (stage.prepare ? stage.prepare->weight : 0);
    items += static_cast<double>(stage.items);
  }
  announce("the whole sweep", seconds, resources, items);
  return run_sweep(sweep, arguments, resources);
}

Plan as_it_will_run(Plan plan) {
  constexpr double kRefusalSeconds = 1e-5;
  if (detail::is_hopeless(plan.seconds)) plan.seconds = kRefusalSeconds;
  return plan;
}

}  // namespace lightsout::cli
