#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace lightsout::cli {

/// A thread that calls `save` at intervals, and `on_interrupt` before an interrupt ends the
/// process. Neither may throw.
class Saver {
 public:
  /// An empty `on_interrupt` leaves interrupts alone.
  Saver(double seconds, std::function<void()> save, std::function<void()> on_interrupt);
  Saver(const Saver&) = delete;
  Saver& operator=(const Saver&) = delete;
  ~Saver();

 private:
  std::mutex waiting_;
  std::condition_variable woken_;
  bool done_ = false;
  std::thread thread_;
};

}  // namespace lightsout::cli
