// The two ways to end a computation from outside it.
#pragma once

#include <atomic>
#include <limits>

namespace lightsout {

/// By default there is none.
struct Deadline {
  static Deadline after(double seconds);

  bool is_set() const { return seconds < std::numeric_limits<double>::infinity(); }
  double elapsed() const;
  bool has_passed() const { return is_set() && elapsed() >= seconds; }

  /// In seconds, on a steady clock.
  double start = 0;
  double seconds = std::numeric_limits<double>::infinity();
};

/// Asks computations to stop, from any thread or from a signal handler.
class StopToken {
 public:
  /// A program that would sooner exit than wait gives `exit_now`. That is called once a stop has
  /// been requested, no row is half written, and a sweep's finished work is saved.
  constexpr explicit StopToken(void (*exit_now)() = nullptr) : exit_now_(exit_now) {}

  void request_stop() {
    requested_ = true;
    exit_if_due();
  }
  bool stop_requested() const { return requested_; }
  bool exits() const { return exit_now_ != nullptr; }

  /// While one lives, `exit_now` waits. The token may be null.
  class ExitDelay {
   public:
    explicit ExitDelay(StopToken* token) : token_(token) {
      if (token_ == nullptr) return;
      ++token_->delays_;
      // A handler on another thread may be past its test already.
      if (!token_->requested_) return;
      --token_->delays_;
      token_->exit_if_due();
      ++token_->delays_;
    }
    ExitDelay(const ExitDelay&) = delete;
    ExitDelay& operator=(const ExitDelay&) = delete;
    ~ExitDelay() {
      if (token_ == nullptr) return;
      --token_->delays_;
      token_->exit_if_due();
    }

   private:
    StopToken* token_;
  };

 private:
  void exit_if_due() const {
    if (exits() && requested_ && delays_ == 0) exit_now_();
  }

  void (*exit_now_)();
  std::atomic<bool> requested_ = false;
  std::atomic<int> delays_ = 0;
};

}  // namespace lightsout
