#include "experiments/signals.hpp"

#include <unistd.h>

#include <csignal>

#include "experiments/status_line.hpp"

namespace lightsout::cli {
namespace {

std::atomic<int> first_signal = 0;

// A shell leaves its loop only if the command dies of the signal; an exit code is not enough.
[[noreturn]] void die_of_the_signal() {
  erase_status_line();
  const int signal = first_signal;
  std::signal(signal, SIG_DFL);
  // It is blocked inside its own handler.
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, signal);
  pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
  std::raise(signal);
  // The first process of a container outlives that.
  _exit(128 + signal);
}

constinit StopToken token(die_of_the_signal);

void on_signal(int signal) {
  int none = 0;
  first_signal.compare_exchange_strong(none, signal);
  token.request_stop();
}

}  // namespace

void install_signal_handlers() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // That is how nohup and a script's & shield a command.
    struct sigaction inherited {};
    sigaction(signal, nullptr, &inherited);
    if (inherited.sa_handler != SIG_IGN) std::signal(signal, on_signal);
  }
  // A reader that has seen enough ends the run without a word, as it does for other tools.
  std::signal(SIGPIPE, SIG_DFL);
  // A limit on file size then shows as a failed write.
  std::signal(SIGXFSZ, SIG_IGN);
}

StopToken& stop_token() { return token; }

}  // namespace lightsout::cli
