#include <csignal>

#include <fmt/core.h>

#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"

namespace lightsout::test {
namespace {

// Runs the script in a process group of its own, and sends the group these signals, each once the
// file `table` has grown. A shell cannot tell a signal's death from an exit code, so Python does.
std::string status_after_signals(const Shell& shell, const std::string& script,
                                 const std::string& signals) {
  shell.write("script", script);
  return shell.output_of(fmt::format(R"(python3 - <<'END'
import os, signal, subprocess, time
for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
    signal.signal(number, signal.SIG_DFL)
run = subprocess.Popen(["bash", "script"], stdin=subprocess.DEVNULL, start_new_session=True)
size = lambda: os.path.getsize("table") if os.path.exists("table") else 0
for number in [{}]:
    before = size()
    while size() == before and run.poll() is None:
        time.sleep(0.01)
    os.killpg(run.pid, number)
print(run.wait(), end="")
END)",
                                     signals));
}

const std::string kEndlessSweep = "lightsout nullity 1..1e7 --method gcd --threads 1 --quiet ";

}  // namespace

TEST_CASE("the command dies of the signal that stops it, and leaves only whole rows") {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    for (const char* output : {"-o table", ">table"}) {
      CAPTURE(signal, output);
      const Shell shell;
      CHECK(status_after_signals(shell, "exec " + kEndlessSweep + output, std::to_string(signal)) ==
            std::to_string(-signal));
      CHECK(shell.read("table").ends_with('\n'));
    }
  }
}

TEST_CASE("Ctrl-C ends a shell's loop") {
  const Shell shell;
  status_after_signals(shell, "for i in 1; do " + kEndlessSweep + "-o table; echo on >went; done",
                       std::to_string(SIGINT));
  CHECK(shell.read("went").empty());
}

TEST_CASE("a signal that is inherited as ignored stays so") {
  CHECK(status_after_signals(Shell(), "trap '' INT HUP; exec " + kEndlessSweep + "-o table",
                             fmt::format("{}, {}, {}", SIGINT, SIGHUP, SIGTERM)) ==
        std::to_string(-SIGTERM));
}

}  // namespace lightsout::test
