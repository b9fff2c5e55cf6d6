// How a call into the library runs.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>

#include <lightsout/base/error.hpp>
#include <lightsout/puzzle/game.hpp>

namespace lightsout::python {

namespace nb = nanobind;

using Progress = nb::typed<nb::callable, nb::object(std::optional<double>)>;

/// What the caller allows one call.
struct Limits {
  int threads = 0;
  std::uint64_t memory = 0;
  std::optional<double> time_limit = {};
  /// Called with the share done, or with None until that is known.
  std::optional<Progress> progress = {};
  /// Whether the work only prepares another call, so that its share says nothing of the whole.
  bool prepares = false;
};

/// Runs `work` on a thread of its own, while this one waits without the GIL, and wakes to handle
/// signals, progress and messages. OpenMP's team ends with that thread, so a later fork is safe.
void run_watched(const Limits& limits, const std::function<void(const Context&)>& work);

/// `work` must not touch Python. If it is sure to take no more than a millisecond or so, it runs
/// here, since a thread would cost more.
template <class Work>
auto call(const Limits& limits, bool is_quick, const Work& work) {
  if (is_quick && (!limits.progress || limits.prepares))
    return work(Context{.threads = 1, .memory = limits.memory}.within(limits.time_limit));
  std::optional<decltype(work(Context()))> result;
  run_watched(limits, [&](const Context& context) { result.emplace(work(context)); });
  return std::move(*result);
}

/// Whether any elimination or replay on this is quick.
bool is_small(const Puzzle& puzzle);
inline bool is_small(const BitMatrix& matrix) {
  return std::max(matrix.rows(), matrix.cols()) <= 512;
}

}  // namespace lightsout::python
