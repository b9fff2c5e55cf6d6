// A job that is estimated at over half an hour says so before it starts.
#pragma once

#include <lightsout/solve/method.hpp>

#include "experiments/sweep/runner.hpp"

namespace lightsout::cli {

/// `seconds` is on one thread, for `items` things that each have the time limit to themselves.
void announce(std::string_view job, double seconds, const Resources& resources, double items = 1);

/// The same for `work` on one puzzle, as in "solving". It is silent if the plan will be refused.
void announce(std::string_view work, const Puzzle& puzzle, const Plan& plan,
              const Resources& resources);

/// `run_sweep`, after announcing the whole sweep, whatever part of it falls to this run.
ExitCode announce_and_run(const Sweep& sweep, const Arguments& arguments,
                          const Resources& resources);

/// For a sweep's plans: a size that is refused as hopeless takes no time.
Plan as_it_will_run(Plan plan);

}  // namespace lightsout::cli
