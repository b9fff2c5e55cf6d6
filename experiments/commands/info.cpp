#include <fmt/core.h>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/machine.hpp>

#include "experiments/cli/resources.hpp"
#include "experiments/commands/commands.hpp"
#include "experiments/output/output.hpp"
#include "experiments/output/table.hpp"

namespace lightsout::cli {
namespace {

std::string present_sets(Format format) {
  std::string names;
  for (const InstructionSet& set : instruction_sets()) {
    if (!set.supported) continue;
    if (!names.empty()) names += format == Format::json ? ", " : " ";
    names += format == Format::json ? json_string(set.name) : std::string(set.name);
  }
  return names;
}

ExitCode run(const Arguments& arguments) {
  if (arguments.operand()) throw InputError("info takes options only");
  const Resources resources(arguments);
  const Format format = choose_format(arguments, {Format::text, Format::json});
  Output output(arguments);
  if (format == Format::json) {
    output.write(fmt::format(
        "{{\"version\": \"{}\", \"threads\": {}, \"memory\": {}, \"isa\": \"{}\", "
        "\"present\": [{}]}}\n",
        version(), resources.threads, resources.memory, instruction_set(), present_sets(format)));
  } else {
    output.write(fmt::format("version: {}\nthreads: {}\nmemory: {}\nisa: {}\npresent: {}\n",
                             version(), resources.threads,
                             detail::describe_bytes(static_cast<double>(resources.memory)),
                             instruction_set(), present_sets(format)));
  }
  output.finish();
  return ExitCode::done;
}

}  // namespace

Command info_command() {
  return {
      "info",
      "",
      "the version, threads, memory and instruction sets",
      "Shows the version, and the threads, memory and instruction set (isa) that a run with the\n"
      "same options would use. --isa takes any of the sets that are present.",
      {{"Output", {kOutputOption, {"format", "NAME", "text (default) or json"}}},
       resource_options()},
      {"lightsout info", "lightsout info --isa portable --format json"},
      run};
}

}  // namespace lightsout::cli
