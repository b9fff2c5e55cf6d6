// Standard error: messages, and on a terminal a line of progress.
#pragma once

#include <atomic>
#include <chrono>
#include <mutex>
#include <string>

#include <lightsout/base/context.hpp>

namespace lightsout::cli {

/// Writes "lightsout: " and the text as one line.
void print_message(std::string_view text);

/// Safe to call from a signal handler.
void erase_status_line();

/// Appears after a second, and is erased when it goes out of scope. Any thread may update it.
class Progress {
 public:
  explicit Progress(bool quiet);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { erase_status_line(); }

  /// Shows the share done and the time left. `unearned` of that share took no time.
  void show_share(double share, double unearned = 0);
  /// For a stream of unknown length.
  void show_count(std::uint64_t rows);

  /// `context`, reporting here.
  Context watching(Context context);

 private:
  using Clock = std::chrono::steady_clock;

  /// The seconds so far if it is time to draw; else 0.
  double due();

  bool visible_;
  Clock::time_point start_ = Clock::now();
  std::atomic<double> next_draw_ = 1;
};

}  // namespace lightsout::cli
