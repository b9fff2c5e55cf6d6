#pragma once

#include <filesystem>
#include <functional>
#include <string>

namespace lightsout::test {

struct Outcome {
  int code;
  std::string out;
  std::string err;
};

/// A scratch folder in which shell commands run, with the built `lightsout` on the path.
class Shell {
 public:
  Shell();
  Shell(const Shell&) = delete;
  Shell& operator=(const Shell&) = delete;
  ~Shell();

  Outcome run(const std::string& command) const;
  /// The output of a command that must succeed with no message.
  std::string output_of(const std::string& command) const;
  /// Checks that the command writes nothing but one line of error that mentions `cause`.
  void expect_refusal(const std::string& command, int code, const std::string& cause) const;

  std::string path(const std::string& name) const { return folder_ / name; }
  void write(const std::string& name, const std::string& contents) const;
  std::string read(const std::string& name) const;

 private:
  std::filesystem::path folder_;
};

/// Doubles a time limit until it is enough on this machine, as for a first solution, and returns
/// the option, with a blank in front. The test fails if no limit is.
std::string time_limit_for(const std::function<bool(const std::string& option)>& is_enough);

}  // namespace lightsout::test
