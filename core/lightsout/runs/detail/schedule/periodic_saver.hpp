#pragma once

#include <pthread.h>

#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>

#include <lightsout/base/context.hpp>

namespace lightsout::runs {

/// A thread that calls `save` at intervals, and `before_exit` before a stop ends the process.
/// Neither may throw.
class PeriodicSaver {
 public:
  /// `stop` may be null, and otherwise is a token that exits. Throws std::system_error.
  PeriodicSaver(double seconds, std::function<void()> save, StopToken* stop = nullptr,
                std::function<void()> before_exit = {});
  PeriodicSaver(const PeriodicSaver&) = delete;
  PeriodicSaver& operator=(const PeriodicSaver&) = delete;
  ~PeriodicSaver();

 private:
  void run();

  double seconds_;
  std::function<void()> save_;
  StopToken* stop_;
  std::function<void()> before_exit_;
  std::optional<StopToken::ExitDelay> delay_;
  std::mutex waiting_;
  std::condition_variable woken_;
  bool done_ = false;
  pthread_t thread_{};
};

}  // namespace lightsout::runs
