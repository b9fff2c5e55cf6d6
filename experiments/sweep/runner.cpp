#include "experiments/sweep/runner.hpp"

#include <condition_variable>
#include <exception>
#include <map>
#include <mutex>
#include <utility>

#include "experiments/output/status.hpp"

namespace lightsout::cli {
namespace {

// An idle thread takes the next task, so that unequal costs balance themselves.
class Sweep {
 public:
  Sweep(const TaskSource& source, std::optional<double> total_weight, const Resources& resources,
        Output& output)
      : source_(source),
        total_weight_(total_weight),
        resources_(resources),
        output_(output),
        progress_(resources.quiet) {}

  ExitCode run() && {
    while (!stopped_ && (!exhausted_ || held_)) {
      if (!held_) held_ = fetch();
      if (held_ && (held_->task.alone || resources_.threads == 1)) {
        execute(*std::exchange(held_, std::nullopt), resources_.threads);
      } else if (held_) {
#pragma omp parallel num_threads(resources_.threads)
        while (std::optional<Numbered> next = take_shared()) execute(std::move(*next), 1);
      }
    }
    if (failure_) std::rethrow_exception(failure_);
    // With every row missing, a header alone would only replace what the file held.
    if (code_ != ExitCode::limit || output_.has_results()) output_.finish();
    return code_;
  }

 private:
  // Finished rows wait for earlier ones; past this much, threads wait too.
  static constexpr std::size_t kMostWaitingBytes = 32 << 20;

  struct Numbered {
    std::size_t number;
    Task task;
  };

  struct Finished {
    Rows rows;
    std::exception_ptr failure;

    std::size_t bytes() const { return rows.text.size() + 256; }
  };

  std::optional<Numbered> fetch() {
    try {
      if (std::optional<Task> task = source_()) return Numbered{fetched_++, std::move(*task)};
    } catch (...) {
      deliver(fetched_++, {{}, std::current_exception()});
    }
    exhausted_ = true;
    return std::nullopt;
  }

  // Nothing once the next task must run alone.
  std::optional<Numbered> take_shared() {
    {
      std::unique_lock lock(writing_);
      room_.wait(lock, [this] { return waiting_bytes_ < kMostWaitingBytes || stopped_; });
    }
    const std::lock_guard lock(fetching_);
    if (stopped_ || failing_) return std::nullopt;
    if (!held_ && !exhausted_) held_ = fetch();
    return held_ && !held_->task.alone ? std::exchange(held_, std::nullopt) : std::nullopt;
  }

  void execute(Numbered numbered, int threads) {
    double credited = 0;
    const auto credit = [&](double share) {
      const double done = done_weight_ += (share - credited) * numbered.task.weight;
      credited = share;
      if (total_weight_) {
        progress_.show_share(done / *total_weight_);
      } else {
        progress_.show_count(static_cast<std::uint64_t>(done));
      }
      return !stopped_;
    };
    Finished finished;
    // With no task beside it, everything before this one has been written.
    if (threads == resources_.threads)
      finished.rows.sink = [this](std::string_view text) { output_.write(text); };
    try {
      numbered.task.run({threads, resources_.memory, std::ref(credit)}, finished.rows);
      credit(1);
    } catch (...) {
      finished.failure = std::current_exception();
      failing_ = true;
    }
    deliver(numbered.number, std::move(finished));
  }

  void deliver(std::size_t number, Finished finished) {
    const std::lock_guard lock(writing_);
    try {
      waiting_bytes_ += finished.bytes();
      waiting_.emplace(number, std::move(finished));
      while (!stopped_ && !waiting_.empty() && waiting_.begin()->first == written_) {
        const Finished next = std::move(waiting_.extract(waiting_.begin()).mapped());
        waiting_bytes_ -= next.bytes();
        ++written_;
        if (!next.rows.text.empty()) output_.write(next.rows.text);
        for (const std::string& message : next.rows.messages) print_message(message);
        code_ = std::max(code_, next.rows.code);
        if (next.failure) std::rethrow_exception(next.failure);
      }
    } catch (...) {
      if (!stopped_.exchange(true)) failure_ = std::current_exception();
    }
    room_.notify_all();
  }

  const TaskSource& source_;
  std::optional<double> total_weight_;
  const Resources& resources_;
  Output& output_;
  Progress progress_;
  std::atomic<double> done_weight_ = 0;
  std::atomic<bool> failing_ = false;  // A task threw, so later ones need not start.
  std::atomic<bool> stopped_ = false;  // Nothing more will be written.

  // A source may wait for its input, and finished rows must not wait with it: so, two locks.
  std::mutex fetching_;
  std::optional<Numbered> held_;
  std::size_t fetched_ = 0;
  bool exhausted_ = false;

  std::mutex writing_;
  std::condition_variable room_;
  std::map<std::size_t, Finished> waiting_;
  std::size_t waiting_bytes_ = 0;
  std::size_t written_ = 0;
  ExitCode code_ = ExitCode::done;
  std::exception_ptr failure_;
};

}  // namespace

ExitCode run_sweep(const TaskSource& source, std::optional<double> total_weight,
                   const Resources& resources, Output& output) {
  return Sweep(source, total_weight, resources, output).run();
}

}  // namespace lightsout::cli
