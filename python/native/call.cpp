// How a call into the library runs.
#include <unistd.h>

#include <condition_variable>
#include <mutex>
#include <thread>

#include <fmt/core.h>

#include <lightsout/base/machine.hpp>
#include <lightsout/base/wording.hpp>

#include "python/native/bindings.hpp"

namespace lightsout::python {
namespace {

// What the worker leaves for the waiting thread.
struct Reports {
  std::mutex mutex;
  std::condition_variable changed;
  bool finished = false;
  std::exception_ptr failure;
  std::vector<std::string> messages;
  std::atomic<double> share = 0;
};

template <class Wait>
void wait_without_gil(StopToken& stop, const Wait& wait) {
  PyThreadState* state = PyEval_SaveThread();
  wait();
  try {
    PyEval_RestoreThread(state);
  } catch (...) {
    // While Python exits, it ends a daemon thread here by unwinding it, which would abort in the
    // bindings above. Python 3.14 leaves such a thread asleep too.
    stop.request_stop();
    while (true) pause();
  }
}

// Returns when the work has finished, or throws what a signal handler or a callback raised.
void watch(Reports& reports, StopToken& stop, const Limits& limits) {
  constexpr std::chrono::milliseconds kInterval(50);
  for (bool finished = false; !finished;) {
    std::vector<std::string> messages;
    wait_without_gil(stop, [&] {
      std::unique_lock lock(reports.mutex);
      finished = reports.changed.wait_for(lock, kInterval, [&] { return reports.finished; });
      messages.swap(reports.messages);
    });
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    for (const std::string& message : messages)
      nb::module_::import_("logging")
          .attr("getLogger")("lightsout")
          .attr("warning")("%s", to_message(message));
    if (!limits.progress || (finished && reports.failure)) continue;
    const double share = finished ? 1 : std::min(reports.share.load(), 0.999);
    (*limits.progress)(share > 0 && !limits.prepares ? std::optional(share) : std::nullopt);
  }
}

}  // namespace

void run_watched(const Limits& limits, const std::function<void(const Context&)>& work) {
  Reports reports;
  StopToken stop;
  Context context = fit_to_machine({.threads = limits.threads, .memory = limits.memory});
  context.stop = &stop;
  context.announce = [&](std::string_view message) {
    const std::lock_guard lock(reports.mutex);
    reports.messages.emplace_back(message);
  };
  if (limits.progress) {
    context.progress = [&](double share) {
      if (share > reports.share) reports.share = share;
      return true;
    };
  }
  std::thread worker([&] {
    try {
      work(context.within(limits.time_limit));
    } catch (...) {
      reports.failure = std::current_exception();
    }
    const std::lock_guard lock(reports.mutex);
    reports.finished = true;
    reports.changed.notify_one();
  });

  std::exception_ptr interruption;
  try {
    watch(reports, stop, limits);
  } catch (const std::exception&) {
    interruption = std::current_exception();
    stop.request_stop();
  }
  wait_without_gil(stop, [&] { worker.join(); });
  if (interruption) std::rethrow_exception(interruption);
  if (reports.failure) std::rethrow_exception(reports.failure);
}

void require_bytes(double bytes, std::string_view what, const Context& context) {
  // Asking the system takes longer than a small call does.
  if (context.memory == 0 && bytes < 1 << 23) return;
  const auto room = static_cast<double>(context.memory != 0 ? context.memory : available_memory());
  if (bytes <= room) return;
  throw LimitError(fmt::format("{} needs {} of memory, and {} is available", what,
                               describe_bytes(bytes), describe_bytes(room)));
}

bool is_small(const Puzzle& puzzle, Residue modulus) {
  const std::uint64_t most = modulus == 2 ? 512 : 64;
  const Grid* grid = puzzle.grid();
  if (grid == nullptr) return std::max(puzzle.lights(), puzzle.buttons()) <= most;
  const auto [rows, cols, layers] = grid->shape;
  return std::max({rows, cols, layers}) <= most && rows * cols * layers <= most;
}

}  // namespace lightsout::python
