#include <omp.h>

#include <algorithm>
#include <atomic>
#include <exception>

#include <fmt/core.h>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/base/machine.hpp>

namespace lightsout::detail {
namespace {

double allowed_bytes(const Context& context) {
  return static_cast<double>(context.memory != 0 ? context.memory : available_memory());
}

}  // namespace

int thread_count(const Context& context) {
  return context.threads > 0 ? context.threads : default_threads();
}

bool fits_in_memory(const Context& context, double bytes) {
  // Asking the system takes longer than a small job does.
  constexpr double kSmallJob = 8 << 20;
  return (context.memory == 0 && bytes < kSmallJob) || bytes <= allowed_bytes(context);
}

void require_memory(const Context& context, double bytes, std::string_view job) {
  if (fits_in_memory(context, bytes)) return;
  throw LimitError(fmt::format("{} needs {} of memory, and {} is available", job,
                               describe_bytes(bytes), describe_bytes(allowed_bytes(context))));
}

void report_progress(const Context& context, double share) {
  if (context.deadline.has_passed()) throw TimedOut(context.deadline.seconds);
  if (is_stopped(context) || (context.progress && !context.progress(share))) throw Cancelled();
}

Context stage(const Context& context, double from, double to) {
  Context part{.threads = context.threads,
               .memory = context.memory,
               .checkpoint = context.checkpoint,
               .deadline = context.deadline,
               .stop = context.stop,
               .announce = context.announce};
  if (context.progress) {
    part.progress = [&context, from, to](double share) {
      return context.progress(from + share * (to - from));
    };
  }
  return part;
}

void SharedProgress::advance(double amount) {
  if (!context_.progress) return report_progress(context_, 0);
  const std::lock_guard lock(reporting_);
  done_ += amount;
  report_progress(context_, std::min(1.0, done_ / total_));
}

void SharedProgress::reach(double amount) {
  if (!context_.progress) return report_progress(context_, 0);
  const std::lock_guard lock(reporting_);
  done_ = std::max(done_, amount);
  report_progress(context_, std::min(1.0, done_ / total_));
}

Context SharedProgress::polling() {
  return {1, context_.memory, [this](double /*share*/) { return advance(0), true; }};
}

void parallel_for(std::size_t count, int threads,
                  const std::function<void(std::size_t, int)>& task) {
  if (threads <= 1 || count <= 1) {
    for (std::size_t index = 0; index < count; ++index) task(index, 0);
    return;
  }
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> failed = false;
  std::exception_ptr failure;
#pragma omp parallel num_threads(threads)
  try {
    for (std::size_t index = next++; index < count && !failed; index = next++) {
      task(index, omp_get_thread_num());
    }
  } catch (...) {
    if (!failed.exchange(true)) failure = std::current_exception();
  }
  if (failure) std::rethrow_exception(failure);
}

void parallel_for(std::size_t count, const Context& context,
                  const std::function<void(std::size_t, int)>& task) {
  SharedProgress progress(context, static_cast<double>(count));
  parallel_for(count, thread_count(context), [&](std::size_t index, int thread) {
    task(index, thread);
    progress.advance(1);
  });
}

}  // namespace lightsout::detail
