#include "tests/support/shell.hpp"

#include <sys/wait.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

#include <fmt/core.h>

#include "tests/support/catch.hpp"

namespace lightsout::test {

Shell::Shell() {
  std::string name = std::filesystem::temp_directory_path() / "lightsout-test-XXXXXX";
  REQUIRE(mkdtemp(name.data()) != nullptr);
  folder_ = name;
}

Shell::~Shell() { std::filesystem::remove_all(folder_); }

Outcome Shell::run(const std::string& command) const {
  write(".command", command);
  const std::string line = fmt::format(
      "cd '{}' && PATH='{}':$PATH bash .command </dev/null >.out 2>.err", folder_.string(),
      std::filesystem::path(LIGHTSOUT_COMMAND).parent_path().string());
  const int status = std::system(line.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read(".out"), read(".err")};
}

std::string Shell::output_of(const std::string& command) const {
  const Outcome outcome = run(command);
  CAPTURE(command, outcome.err);
  CHECK(outcome.code == 0);
  CHECK(outcome.err.empty());
  return outcome.out;
}

void Shell::expect_refusal(const std::string& command, int code, const std::string& cause) const {
  const Outcome outcome = run(command);
  CAPTURE(command, outcome.out, outcome.err);
  CHECK(outcome.code == code);
  CHECK(outcome.out.empty());
  CHECK(outcome.err.find('\n') + 1 == outcome.err.size());
  CHECK_THAT(outcome.err, mentions(cause));
}

void Shell::write(const std::string& name, const std::string& contents) const {
  std::ofstream(path(name), std::ios::binary) << contents;
}

std::string Shell::read(const std::string& name) const {
  std::ostringstream contents;
  contents << std::ifstream(path(name), std::ios::binary).rdbuf();
  return contents.str();
}

std::string time_limit_for(const std::function<bool(const std::string& option)>& is_enough) {
  for (int milliseconds = 200;; milliseconds *= 2) {
    REQUIRE(milliseconds < 60'000);
    std::string option = fmt::format(" --time-limit {}ms", milliseconds);
    if (is_enough(option)) return option;
  }
}

}  // namespace lightsout::test
