#include <fmt/core.h>

#include "experiments/commands/commands.hpp"
#include "experiments/render/boards.hpp"

namespace lightsout::cli {
namespace {

Status run_info(const Arguments& arguments) {
  if (arguments.operand()) throw InputError("info takes options only");
  const RunOptions run = run_options(arguments);
  const Format format = choose_format(arguments, {Format::text, Format::json});
  const auto threads = static_cast<std::uint64_t>(run.context.threads);
  ValueList present;
  std::string text =
      fmt::format("version: {}\nthreads: {}\nmemory: {}\nisa: {}\npresent:", version(), threads,
                  describe_bytes(static_cast<double>(run.context.memory)), instruction_set());
  for (const InstructionSet& set : instruction_sets()) {
    if (!set.supported) continue;
    present.emplace_back(std::string(set.name));
    text.append(" ") += set.name;
  }
  const Value json = ValueObject{{"version", std::string(version())},
                                 {"threads", threads},
                                 {"memory", run.context.memory},
                                 {"isa", std::string(instruction_set())},
                                 {"present", present}};
  Output output(run);
  format == Format::json ? write_report(output, json) : write_report(output, text + "\n");
  return Status::done;
}

}  // namespace

Command info_command() {
  return {
      "info",
      "",
      "the version, threads, memory and instruction sets",
      "Shows the version, and the threads, memory and instruction set (isa) that a run with the\n"
      "same options would use. --isa takes any of the sets that are present.",
      {output_options("text (default) or json"), resource_options()},
      {"lightsout info", "lightsout info --isa portable --format json"},
      run_info};
}

}  // namespace lightsout::cli
