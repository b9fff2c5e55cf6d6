// A sweep in parts.
#pragma once

#include "experiments/sweep/runner.hpp"

namespace lightsout::cli {

struct Stage {
  TaskSource source;
  /// About the sum of its tasks' weights.
  double seconds;
};

Stage stage_of(Task task);

/// A stage that is made only when its turn comes: after any earlier task that runs alone is done.
Stage deferred_stage(double seconds, std::function<Stage()> make);

ExitCode run_stages(const std::vector<Stage>& stages, const Resources& resources, Output& output);

}  // namespace lightsout::cli
