#pragma once

#include <string>
#include <vector>

#include <lightsout/base/context.hpp>
#include <lightsout/runs/shard.hpp>

namespace lightsout {

namespace runs {
struct ModularSweeps;
}

struct RunProgress {
  /// From 0 to 1; nothing for a stream, whose length is not known.
  std::optional<double> share;
  /// The part of that share which other runs did, and so took no time.
  double passed_share = 0;
  /// Of a stream.
  std::uint64_t items = 0;
};

/// Where a long run writes, and what it may use. No row depends on it, unless a limit is met.
struct RunOptions {
  /// A file, or "-" for standard output.
  std::string output = "-";
  /// Whether to go on with an unfinished file, or else to replace it. Without either it is refused.
  /// `overwrite` also lets a weaker table replace a finished one.
  bool resume = false;
  bool overwrite = false;
  std::optional<Shard> shard = {};
  /// How often finished work is saved.
  double checkpoint_seconds = 1;
  /// The seconds for each size, graph or board. One that passes them is named, and the run goes on.
  std::optional<double> time_limit = {};
  /// For its threads, memory, stop token and announcements, and a deadline for the whole run.
  Context context = {};

  /// Gets each warning, such as that a size has no row.
  std::function<void(std::string_view)> on_message = {};
  /// Called often, on any thread, and perhaps on two at once.
  std::function<void(const RunProgress&)> on_progress = {};
  /// Lets a line of progress be erased first.
  std::function<void()> before_terminal_write = {};
  /// For the provenance.
  std::string command_line = {};
  /// Files that the output must not replace.
  std::vector<std::string> inputs = {};
  /// `modular::sweeps()`, for the tables of lights mod K, and of determinants.
  const runs::ModularSweeps* modular = nullptr;

  void tell(std::string_view message) const {
    if (on_message) on_message(message);
  }
};

}  // namespace lightsout
