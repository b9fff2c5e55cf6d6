#include <omp.h>

#include <utility>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/runs/detail/schedule/workers.hpp>

namespace lightsout::runs {
namespace {

void execute(const Assignment& assignment, int threads, TaskQueue& queue, const RunOptions& run) {
  double credited = 0;
  const auto credit = [&](double share) {
    return queue.credit((share - std::exchange(credited, share)) * assignment.task.weight);
  };
  TaskCheckpoint checkpoint(
      queue.exchange,
      assignment.kind == Assignment::Kind::prepare ? kUntilTheEnd : assignment.end(),
      assignment.divided);
  Finished finished;
  finished.rows.early = assignment.early;
  if (threads == run.context.threads) finished.rows.sink = queue.sink;
  try {
    const Context& whole = run.context;
    detail::report_progress({.deadline = whole.deadline, .stop = whole.stop}, 0);
    assignment.task.run({.threads = threads,
                         .memory = whole.memory,
                         .progress = std::ref(credit),
                         .checkpoint = queue.exchange.ask ? &checkpoint : nullptr,
                         .stop = whole.stop,
                         .announce = whole.announce},
                        finished.rows);
  } catch (const LeftToMerge&) {
    finished.failure = nullptr;
  } catch (...) {
    finished.failure = std::current_exception();
  }
  if (!finished.failure) credit(1);
  queue.deliver(assignment, std::move(finished));
}

}  // namespace

void run_workers(TaskQueue& queue, const RunOptions& run) {
  while (std::optional<Assignment> first = queue.take(true)) {
    if (first->task.alone || run.context.threads == 1) {
      execute(*first, run.context.threads, queue, run);
      continue;
    }
#pragma omp parallel num_threads(run.context.threads)
    {
      if (omp_get_thread_num() == 0) execute(*std::exchange(first, std::nullopt), 1, queue, run);
      while (const std::optional<Assignment> next = queue.take(false))
        execute(*next, 1, queue, run);
    }
  }
}

}  // namespace lightsout::runs
