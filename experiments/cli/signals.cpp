#include "experiments/cli/signals.hpp"

#include <unistd.h>

#include <csignal>

#include <lightsout/runs/status.hpp>

#include "experiments/render/status_line.hpp"

namespace lightsout::cli {
namespace {

constinit StopToken token([] {
  erase_status_line();
  _exit(static_cast<int>(Status::stopped));
});

}  // namespace

void install_signal_handlers() {
  for (const int signal : {SIGINT, SIGTERM})
    std::signal(signal, [](int /*signal*/) { token.request_stop(); });
  // A reader that has seen enough ends the run without a word, as it does for other tools.
  std::signal(SIGPIPE, SIG_DFL);
  // A limit on file size then shows as a failed write.
  std::signal(SIGXFSZ, SIG_IGN);
}

StopToken& stop_token() { return token; }

}  // namespace lightsout::cli
