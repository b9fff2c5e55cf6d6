#pragma once

#include <functional>
#include <string>
#include <vector>

#include "experiments/cli/exit_code.hpp"
#include "experiments/output/method_set.hpp"

namespace lightsout::cli {

/// Output on its way, with the messages and the exit code that go with it.
struct Rows {
  std::string text = {};
  std::vector<std::string> messages = {};
  ExitCode code = ExitCode::done;
  /// Those that made the rows, for the provenance.
  MethodSet methods = {};
  /// Set where nothing is waiting to go out ahead of this text.
  std::function<void(std::string_view)> sink = {};

  /// Records a failure that the run goes on from.
  void note(ExitCode failure, std::string message = {}) {
    code = std::max(code, failure);
    if (!message.empty()) messages.push_back(std::move(message));
  }

  /// Writes the text now, if there is a sink and at least this much; so a huge board streams.
  void drain(std::size_t least = 1 << 20) {
    if (!sink || text.size() < least) return;
    sink(text);
    text.clear();
  }
};

}  // namespace lightsout::cli
