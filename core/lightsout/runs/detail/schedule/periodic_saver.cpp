#include <algorithm>
#include <chrono>
#include <system_error>
#include <thread>

#include <lightsout/runs/detail/schedule/periodic_saver.hpp>

namespace lightsout::runs {

PeriodicSaver::PeriodicSaver(double seconds, std::function<void()> save, StopToken* stop,
                             std::function<void()> before_exit)
    : seconds_(seconds),
      save_(std::move(save)),
      stop_(stop),
      before_exit_(std::move(before_exit)),
      delay_(std::in_place, stop) {
  // Under a limit on addresses, a std::thread's 8 MiB would be missing from the run's memory.
  constexpr std::size_t kStackBytes = 512 << 10;
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackBytes);
  const auto start = [](void* saver) -> void* {
    static_cast<PeriodicSaver*>(saver)->run();
    return nullptr;
  };
  const int error = pthread_create(&thread_, &attributes, start, this);
  pthread_attr_destroy(&attributes);
  if (error != 0) throw std::system_error(error, std::generic_category());
}

void PeriodicSaver::run() {
  using Clock = std::chrono::steady_clock;
  using Seconds = std::chrono::duration<double>;
  // A signal handler cannot wake a thread this way, so it looks often.
  const Seconds look(std::min(seconds_, 0.05));
  std::unique_lock lock(waiting_);
  for (Clock::time_point saved = Clock::now();;) {
    // Ctrl-C also ends the source of a pipe, and with it the sweep, which is not complete.
    const bool done = woken_.wait_for(lock, look, [&] { return done_; });
    if (stop_ != nullptr && stop_->stop_requested()) {
      before_exit_();
      delay_.reset();
      // Only a row that is being written still holds the exit back.
      for (;;) std::this_thread::sleep_for(look);
    }
    if (done) return;
    if (Seconds(Clock::now() - saved).count() < seconds_) continue;
    save_();
    saved = Clock::now();
  }
}

PeriodicSaver::~PeriodicSaver() {
  {
    const std::lock_guard lock(waiting_);
    done_ = true;
  }
  woken_.notify_one();
  pthread_join(thread_, nullptr);
}

}  // namespace lightsout::runs
