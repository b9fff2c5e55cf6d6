#pragma once

#include <cstdint>
#include <functional>

namespace lightsout {

namespace detail {
class Ledger;
}

/// What a computation may use. No result depends on it.
struct Context {
  /// 0 stands for `default_threads()`.
  int threads = 0;

  /// In bytes; 0 stands for `available_memory()`. A larger job throws LimitError before it starts.
  std::uint64_t memory = 0;

  /// Called now and then with the share done, from 0 to 1: on any thread, but never on two at
  /// once. Returning false makes the computation throw Cancelled.
  std::function<bool(double)> progress = {};

  /// Internal to the lightsout command, for its checkpoints and clusters. Leave it null.
  detail::Ledger* ledger = nullptr;
};

}  // namespace lightsout
