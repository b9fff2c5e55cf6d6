#include "experiments/cli/interrupt.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>

#include "experiments/cli/exit_code.hpp"
#include "experiments/output/status.hpp"

namespace lightsout::cli {
namespace {

std::atomic<bool> interrupted = false;
std::atomic<int> delays = 0;

void exit_if_due() {
  if (!interrupted || delays > 0) return;
  erase_status_line();
  _exit(static_cast<int>(ExitCode::interrupted));
}

void on_interrupt(int /*signal*/) {
  interrupted = true;
  exit_if_due();
}

}  // namespace

void install_signal_handlers() {
  std::signal(SIGINT, on_interrupt);
  std::signal(SIGTERM, on_interrupt);
  // A reader that has seen enough ends the run without a word, as it does for other tools.
  std::signal(SIGPIPE, SIG_DFL);
  // A limit on file size then shows as a failed write.
  std::signal(SIGXFSZ, SIG_IGN);
}

bool interrupt_is_waiting() { return interrupted; }

InterruptDelay::InterruptDelay() {
  ++delays;
  // A handler on another thread may be past its test already.
  if (interrupted) {
    --delays;
    exit_if_due();
    ++delays;
  }
}

InterruptDelay::~InterruptDelay() {
  --delays;
  exit_if_due();
}

}  // namespace lightsout::cli
