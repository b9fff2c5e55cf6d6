#include "experiments/sweep/saver.hpp"

#include <algorithm>
#include <chrono>
#include <memory>

#include "experiments/cli/interrupt.hpp"

namespace lightsout::cli {

Saver::Saver(double seconds, std::function<void()> save, std::function<void()> on_interrupt) {
  using Clock = std::chrono::steady_clock;
  using Seconds = std::chrono::duration<double>;
  auto delay = on_interrupt ? std::make_unique<InterruptDelay>() : nullptr;
  thread_ =
      std::thread([this, seconds, save = std::move(save), on_interrupt = std::move(on_interrupt),
                   delay = std::move(delay)]() mutable {
        // A signal handler cannot wake a thread this way, so it looks often.
        const Seconds look(std::min(seconds, 0.05));
        std::unique_lock lock(waiting_);
        for (Clock::time_point saved = Clock::now();;) {
          // Ctrl-C also ends the source of a pipe, and with it the sweep, which is not complete.
          const bool done = woken_.wait_for(lock, look, [&] { return done_; });
          if (delay && interrupt_is_waiting()) {
            on_interrupt();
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

Saver::~Saver() {
  {
    const std::lock_guard lock(waiting_);
    done_ = true;
  }
  woken_.notify_one();
  thread_.join();
}

}  // namespace lightsout::cli
