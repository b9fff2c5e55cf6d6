#pragma once

#include <lightsout/base/detail/resources.hpp>

namespace lightsout::detail {

/// Lets a loop of many short steps be cancelled. It reports no progress.
class Poller {
 public:
  explicit Poller(const Context& context) : context_(context) {}

  /// Counts a step that touches this many words. Throws Cancelled if the callback asks to stop.
  void count(std::size_t words = 0) {
    constexpr std::size_t kWordsBetweenPolls = 4096;
    if ((words_ += words + 1) < kWordsBetweenPolls) return;
    words_ = 0;
    report_progress(context_, 0);
  }

 private:
  const Context& context_;
  std::size_t words_ = 0;
};

}  // namespace lightsout::detail
