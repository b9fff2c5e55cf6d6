#include "experiments/sweep/crew.hpp"

#include <omp.h>

#include <utility>

namespace lightsout::cli {
namespace {

// A preparation may be needed again on resuming, until the sweep ends.
constexpr Position kNever = {std::uint64_t{1} << 62, 0};

void execute(const Assignment& assignment, int threads, Dispatcher& dispatcher,
             const Resources& resources) {
  double credited = 0;
  const auto credit = [&](double share) {
    return dispatcher.credit((share - std::exchange(credited, share)) * assignment.task.weight);
  };
  TaskLedger ledger(dispatcher.exchange,
                    assignment.kind == Assignment::Kind::prepare ? kNever : assignment.end(),
                    assignment.divided);
  Finished finished;
  if (threads == resources.threads) finished.rows.sink = dispatcher.sink;
  try {
    assignment.task.run(
        {threads, resources.memory, std::ref(credit), dispatcher.exchange.ask ? &ledger : nullptr},
        finished.rows);
  } catch (const LeftToMerge&) {
    finished.failure = nullptr;
  } catch (...) {
    finished.failure = std::current_exception();
  }
  if (!finished.failure) credit(1);
  dispatcher.deliver(assignment, std::move(finished));
}

}  // namespace

void run_crew(Dispatcher& dispatcher, const Resources& resources) {
  while (std::optional<Assignment> first = dispatcher.take(true)) {
    if (first->task.alone || resources.threads == 1) {
      execute(*first, resources.threads, dispatcher, resources);
      continue;
    }
#pragma omp parallel num_threads(resources.threads)
    {
      if (omp_get_thread_num() == 0)
        execute(*std::exchange(first, std::nullopt), 1, dispatcher, resources);
      while (const std::optional<Assignment> next = dispatcher.take(false))
        execute(*next, 1, dispatcher, resources);
    }
  }
}

}  // namespace lightsout::cli
