// The sweep runner: it owns the threads, the order of the rows and the progress line.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "experiments/cli/resources.hpp"
#include "experiments/output/output.hpp"
#include "experiments/output/rows.hpp"

namespace lightsout::cli {

/// Consecutive rows: one costly row, or enough cheap ones to be worth handing to a thread.
struct Task {
  /// If it throws, the rows before that point are still written, and the sweep ends.
  std::function<void(const Context&, Rows&)> run;
  /// Its part in the sweep's progress.
  double weight = 0;
  /// Whether it runs with no other task beside it, and so gets all the threads and all the memory.
  bool alone = false;
};

/// Hands out the tasks in the order of their rows, and nothing after the last. It is called by one
/// thread at a time, and may throw like a task.
using TaskSource = std::function<std::optional<Task>()>;

/// Runs the tasks, and writes each one's rows as soon as all the earlier ones are written.
/// `total_weight` is nothing for a stream, whose weights then count its rows.
ExitCode run_sweep(const TaskSource& source, std::optional<double> total_weight,
                   const Resources& resources, Output& output);

}  // namespace lightsout::cli
