// Ctrl-C ends the process at once, with exit code 130, but never in the middle of a row.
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
