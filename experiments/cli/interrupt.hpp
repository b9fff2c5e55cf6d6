// Ctrl-C and SIGTERM end the process with exit code 130: at once, but for a row that is being
// written, or a checkpoint.
#pragma once

namespace lightsout::cli {

void install_signal_handlers();

/// Whether an interrupt is being held back.
bool interrupt_is_waiting();

/// While one lives, an interrupt waits.
class InterruptDelay {
 public:
  InterruptDelay();
  InterruptDelay(const InterruptDelay&) = delete;
  InterruptDelay& operator=(const InterruptDelay&) = delete;
  ~InterruptDelay();
};

}  // namespace lightsout::cli
