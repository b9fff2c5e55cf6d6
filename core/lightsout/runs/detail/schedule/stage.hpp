// A sweep as its question describes it: stages of numbered items, cut into tasks on request.
#pragma once

#include <functional>
#include <optional>

#include <lightsout/base/context.hpp>
#include <lightsout/runs/detail/store/records.hpp>

namespace lightsout::runs {

/// Consecutive items: one costly item, or enough cheap ones to be worth handing to a thread.
struct Task {
  /// If it throws, the rows before that point are still written, and the sweep ends.
  std::function<void(const Context&, Rows&)> run;
  /// Its part in the sweep's progress.
  double weight = 0;
  /// Whether it runs with no other task beside it, and so gets all the threads and all the memory.
  bool alone = false;
  std::uint64_t items = 1;
  /// Whether it is one item whose work is in pieces, which all ranks and shards should share.
  bool joint = false;
  /// As in a Block.
  std::string stream = {};
};

/// Items that were passed over.
struct Passed {
  /// Fewer than was asked for, if a stream ended.
  std::uint64_t items;
  double weight;
  std::string stream = {};
};

/// Its functions are called by one thread at a time, with rising spans, and may throw like a task.
struct Stage {
  static constexpr std::uint64_t kStream = UINT64_MAX;

  /// How many there are, or kStream if that shows only at the end.
  std::uint64_t items;
  /// About the sum of its tasks' weights. In a stream, a weight counts items instead.
  double seconds;
  /// A task for the start of the span; nothing at the end of a stream.
  std::function<std::optional<Task>(Span)> take;
  /// By default, items weigh the same.
  std::function<Passed(Span)> pass = {};
  /// Set if some tasks may be joint.
  std::function<bool(std::uint64_t item)> is_joint = {};
  /// Joint work with no rows, which a process does before any of the stage's tasks.
  std::optional<Task> prepare = {};
  /// Whether the tasks are left to the process that writes the table: rank 0, or `merge`.
  bool on_writer = false;
};

Stage stage_of(Task task);

/// A stage that is made only when its first task is due.
Stage deferred_stage(std::uint64_t items, double seconds, std::function<Stage()> make);

}  // namespace lightsout::runs
