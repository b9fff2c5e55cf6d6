#include <algorithm>
#include <chrono>
#include <thread>

#include <fmt/core.h>

#include <lightsout/base/detail/names.hpp>
#include <lightsout/base/machine.hpp>

#include "experiments/cli/failure.hpp"
#include "experiments/cli/interrupt.hpp"
#include "experiments/cluster/launch.hpp"
#include "experiments/commands/commands.hpp"
#include "experiments/output/output.hpp"
#include "experiments/output/status.hpp"

namespace lightsout::cli {
namespace {

std::string overview(const std::vector<Command>& commands) {
  std::string text =
      "Usage: lightsout COMMAND [ARGUMENT]...\n\n"
      "Exact linear algebra over GF(2) for Lights Out and its relatives.\n\nCommands:\n";
  for (const Command& command : commands) {
    text += fmt::format("  {:<20}{}\n", fmt::format("{} {}", command.name, command.operands),
                        command.summary);
  }
  return text + "\n`lightsout COMMAND --help` gives a command's options, with examples.\n";
}

ExitCode dispatch(std::vector<std::string> words) {
  const std::vector<Command> commands = {
      nullity_command(), kernel_command(),   solve_command(),   verify_command(),
      explain_command(), generate_command(), minimal_command(), unreachable_command(),
      reach_command(),   depths_command(),   merge_command(),   info_command()};
  if (words.empty()) throw InputError("a command is missing; see lightsout --help");
  const auto asks_for_help = [](const std::string& word) {
    return word == "--help" || word == "-h";
  };
  if (words[0] == "--version") {
    print(fmt::format("lightsout {}\n", version()));
  } else if (asks_for_help(words[0]) || words[0] == "help") {
    print(words.size() == 1 ? overview(commands)
                            : help_text(detail::find_named(commands, words[1], "command")));
  } else {
    const Command& command = detail::find_named(commands, words[0], "command");
    words.erase(words.begin());
    if (std::none_of(words.begin(), words.end(), asks_for_help)) {
      const bool has_work = command.uses_ranks || Launch::of_this_process().rank == 0;
      return has_work ? command.run(Arguments(command, words)) : ExitCode::done;
    }
    print(help_text(command));
  }
  return ExitCode::done;
}

ExitCode run(std::vector<std::string> words) {
  try {
    return dispatch(std::move(words));
  } catch (...) {
    const Failure failure = Failure::of(std::current_exception());
    // If rank 0 fails too, the launcher ends this rank before it repeats the message.
    if (Launch::of_this_process().rank > 0) std::this_thread::sleep_for(std::chrono::seconds(3));
    print_message(failure.message);
    return failure.code;
  }
}

}  // namespace
}  // namespace lightsout::cli

int main(int argc, char** argv) {
  lightsout::cli::install_signal_handlers();
  return static_cast<int>(lightsout::cli::run({argv + 1, argv + argc}));
}
