#include <algorithm>
#include <chrono>
#include <memory>

#include <lightsout/runs/detail/schedule/periodic_saver.hpp>

namespace lightsout::runs {

PeriodicSaver::PeriodicSaver(double seconds, std::function<void()> save, StopToken* stop,
                             std::function<void()> before_exit) {
  using Clock = std::chrono::steady_clock;
  using Seconds = std::chrono::duration<double>;
  auto delay = std::make_unique<StopToken::ExitDelay>(stop);
  thread_ = std::thread([this, seconds, stop, save = std::move(save),
                         before_exit = std::move(before_exit), delay = std::move(delay)]() mutable {
    // A signal handler cannot wake a thread this way, so it looks often.
    const Seconds look(std::min(seconds, 0.05));
    std::unique_lock lock(waiting_);
    for (Clock::time_point saved = Clock::now();;) {
      // Ctrl-C also ends the source of a pipe, and with it the sweep, which is not complete.
      const bool done = woken_.wait_for(lock, look, [&] { return done_; });
      if (stop != nullptr && stop->stop_requested()) {
        before_exit();
        delay.reset();
        // Only a row that is being written still holds the exit back.
        for (;;) std::this_thread::sleep_for(look);
      }
      if (done) return;
      if (Seconds(Clock::now() - saved).count() < seconds) continue;
      save();
      saved = Clock::now();
    }
  });
}

PeriodicSaver::~PeriodicSaver() {
  {
    const std::lock_guard lock(waiting_);
    done_ = true;
  }
  woken_.notify_one();
  thread_.join();
}

}  // namespace lightsout::runs
