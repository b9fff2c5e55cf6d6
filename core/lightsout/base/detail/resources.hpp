// Keeping a computation within its Context: threads, memory and progress.
#pragma once

#include <cstddef>
#include <functional>
#include <mutex>
#include <string>
#include <string_view>

#include <lightsout/base/context.hpp>
#include <lightsout/base/wording.hpp>

namespace lightsout::detail {

int thread_count(const Context& context);

using lightsout::describe_bytes;

/// Byte counts are doubles because those of a refused job can pass 2^64.
bool fits_in_memory(const Context& context, double bytes);

/// Throws LimitError, saying what `job` needs, unless that fits.
void require_memory(const Context& context, double bytes, std::string_view job);

inline bool is_stopped(const Context& context) {
  return context.stop != nullptr && context.stop->stop_requested();
}

/// The one place that ends a computation early: it throws TimedOut or Cancelled.
void report_progress(const Context& context, double share);

/// The context for the part of a job that runs from share `from` to share `to`. It refers to
/// `context`, which must outlive it.
Context stage(const Context& context, double from, double to);

/// Lets several threads report to one context.
class SharedProgress {
 public:
  SharedProgress(const Context& context, double total) : context_(context), total_(total) {}

  /// Adds to the work done. Throws as `report_progress` does.
  void advance(double amount);
  /// The same, but raises the work done to `amount`.
  void reach(double amount);

  /// A context for one thread's task, which adds no progress, but can be cancelled.
  Context polling();

 private:
  const Context& context_;
  double total_;
  double done_ = 0;
  std::mutex reporting_;
};

/// Calls `task(index, thread)` for every index below `count`, in rising order of start, with
/// `thread` below `threads`. After an exception no task starts, and the first one is rethrown.
void parallel_for(std::size_t count, int threads,
                  const std::function<void(std::size_t, int)>& task);

/// The same on the context's threads, reporting the share of the tasks that are done.
void parallel_for(std::size_t count, const Context& context,
                  const std::function<void(std::size_t, int)>& task);

/// Lets a loop of many short steps be cancelled. It reports no progress.
class Poller {
 public:
  explicit Poller(const Context& context) : context_(context) {}

  /// Counts a step that touches this many words. Throws Cancelled if the callback asks to stop.
  void count(std::size_t words = 0) {
    constexpr std::size_t kWordsBetweenPolls = 4096;
    if ((words_ += words + 1) < kWordsBetweenPolls) return;
    words_ = 0;
    report_progress(context_, 0);
  }

 private:
  const Context& context_;
  std::size_t words_ = 0;
};

}  // namespace lightsout::detail
