// One process's threads. An idle one takes the next task, so that unequal costs balance themselves.
#pragma once

#include <exception>

#include <lightsout/runs/detail/schedule/task_checkpoint.hpp>
#include <lightsout/runs/detail/schedule/task_order.hpp>
#include <lightsout/runs/run_options.hpp>

namespace lightsout::runs {

struct Finished {
  Rows rows;
  std::exception_ptr failure;
};

/// Any thread may call it.
class TaskQueue {
 public:
  virtual ~TaskQueue() = default;

  /// Nothing at the end, or if the next task must run alone and `idle` is false.
  virtual std::optional<Assignment> take(bool idle) noexcept = 0;
  virtual void deliver(const Assignment& assignment, Finished finished) noexcept = 0;
  /// Adds to the weight done, and returns whether to go on.
  virtual bool credit(double weight) = 0;

  /// For a task with no other beside it; see Rows::sink.
  std::function<void(std::string_view)> sink;
  PieceExchange exchange;
};

/// Returns when the queue has no more.
void run_workers(TaskQueue& queue, const RunOptions& run);

}  // namespace lightsout::runs
