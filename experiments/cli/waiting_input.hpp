// A look at standard input that takes nothing from it.
#pragma once

#include <string>

namespace lightsout::cli {

struct WaitingInput {
  /// A pipe that leads to this process alone gets half a second to fill, since its writer started
  /// at the same moment. Nothing else is waited for.
  static WaitingInput look();

  /// The start of what a read would give.
  std::string text;
  /// Whether there may be something, although `text` is empty.
  bool is_unknown = false;
  /// Whether the caller may be reading it too, as a shell's `while read` does.
  bool is_shared = false;
};

/// Whether this file name is a way to read standard input.
bool names_standard_input(const std::string& name);

}  // namespace lightsout::cli
