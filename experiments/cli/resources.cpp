#include "experiments/cli/resources.hpp"

#include <chrono>

#include <fmt/core.h>

#include <lightsout/base/machine.hpp>
#include <lightsout/io/numbers.hpp>

namespace lightsout::cli {
namespace {

constexpr int kMaxThreads = 1024;

int parse_threads(std::string_view text) {
  return static_cast<int>(parse_integer(text, 1, kMaxThreads));
}

}  // namespace

OptionGroup resource_options() {
  return {"Resources",
          {{"threads", "N", "default: all cores, or OMP_NUM_THREADS"},
           {"isa", "NAME", "instruction set; default: the best that `lightsout info` lists"},
           {"memory", "SIZE", "as in 8G; default: what the machine and its limits allow"},
           {"time-limit", "TIME", "for each size or board, as in 90s, 15m or 2h"},
           {"quiet,q", "", "show no progress"}}};
}

Resources::Resources(const Arguments& arguments)
    : threads(arguments.parse("threads", parse_threads)
                  .value_or(std::min(default_threads(), kMaxThreads))),
      // Zero would mean no limit of our own.
      memory(std::max<std::uint64_t>(
          1, std::min(arguments.parse("memory", parse_bytes).value_or(UINT64_MAX),
                      available_memory()))),
      time_limit(arguments.parse("time-limit", parse_seconds)),
      quiet(arguments.has("quiet")) {
  arguments.parse("isa", [](std::string_view name) {
    if (name != "auto") use_instruction_set(name);
    return true;
  });
}

Context Resources::timed(const Context& base) const {
  if (!time_limit) return base;
  using Clock = std::chrono::steady_clock;
  return {base.threads, base.memory,
          [report = base.progress, start = Clock::now(), limit = *time_limit](double share) {
            return (!report || report(share)) &&
                   std::chrono::duration<double>(Clock::now() - start).count() < limit;
          }};
}

std::string Resources::out_of_time(std::string_view job) const {
  return fmt::format("{} was not finished within the time limit of {:g} s", job,
                     time_limit.value_or(0));
}

}  // namespace lightsout::cli
