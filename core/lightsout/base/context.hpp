#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

#include <lightsout/base/stopping.hpp>

namespace lightsout {

class Checkpoint;

/// What a computation may use, and what ends it early. No result depends on it.
///
/// A search for the fewest presses that is ended early returns its best so far, and says so. Any
/// other computation throws Cancelled.
struct Context {
  /// 0 stands for `default_threads()`.
  int threads = 0;

  /// In bytes; 0 stands for `available_memory()`. A larger job throws LimitError before it starts.
  std::uint64_t memory = 0;

  /// Called now and then with the share done, from 0 to 1: on any thread, but never on two at
  /// once. Returning false stops the computation.
  std::function<bool(double)> progress = {};

  /// Keeps the finished parts of a long search or sieve; see CheckpointFile.
  Checkpoint* checkpoint = nullptr;

  Deadline deadline = {};
  StopToken* stop = nullptr;

  /// Gets a line of text before a job that may take over half an hour.
  std::function<void(std::string_view)> announce = {};

  /// The same context, with a deadline this far from now if `seconds` is given.
  Context within(std::optional<double> seconds) const {
    Context timed = *this;
    if (seconds) timed.deadline = Deadline::after(*seconds);
    return timed;
  }
};

}  // namespace lightsout
