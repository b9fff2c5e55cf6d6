#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include <lightsout/base/stopping.hpp>

namespace lightsout::runs {

/// A thread that calls `save` at intervals, and `before_exit` before a stop ends the process.
/// Neither may throw.
class PeriodicSaver {
 public:
  /// `stop` may be null, and otherwise is a token that exits.
  PeriodicSaver(double seconds, std::function<void()> save, StopToken* stop = nullptr,
                std::function<void()> before_exit = {});
  PeriodicSaver(const PeriodicSaver&) = delete;
  PeriodicSaver& operator=(const PeriodicSaver&) = delete;
  ~PeriodicSaver();

 private:
  std::mutex waiting_;
  std::condition_variable woken_;
  bool done_ = false;
  std::thread thread_;
};

}  // namespace lightsout::runs
