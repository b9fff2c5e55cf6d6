#include "experiments/cli/resources.hpp"

#include <sys/resource.h>
#include <unistd.h>
#if __has_include(<malloc.h>)
#include <malloc.h>
#endif

#include <algorithm>
#include <chrono>
#include <cstdlib>

#include <fmt/core.h>

#include <lightsout/base/detail/control_groups.hpp>
#include <lightsout/base/machine.hpp>
#include <lightsout/io/numbers.hpp>

#include "experiments/cluster/launch.hpp"

namespace lightsout::cli {
namespace {

constexpr int kMaxThreads = 1024;

int parse_threads(std::string_view text) {
  return static_cast<int>(parse_integer(text, 1, kMaxThreads));
}

// Under `ulimit -v` each thread's stack and heap count against the limit, and OpenMP ends the
// process if a thread cannot start. So the stacks get at most a quarter of what is left.
void fit_threads_to_address_space(Resources& resources) {
  rlimit space{};
  rlimit stack{};
  getrlimit(RLIMIT_AS, &space);
  getrlimit(RLIMIT_STACK, &stack);
  if (space.rlim_cur == RLIM_INFINITY) return;
#if defined(M_ARENA_MAX)
  mallopt(M_ARENA_MAX, 1);
#endif
  const std::uint64_t each = stack.rlim_cur == RLIM_INFINITY ? 8 << 20 : stack.rlim_cur;
  const std::uint64_t room = available_memory();
  const std::uint64_t extra = std::min<std::uint64_t>(resources.threads - 1, room / 4 / each);
  resources.threads = static_cast<int>(extra) + 1;
  resources.memory = std::clamp<std::uint64_t>(room - extra * each, 1, resources.memory);
}

// A launcher that binds no rank to cores lets each of them see the whole machine.
void share_machine_with_ranks(Resources& resources, const Arguments& arguments) {
  const int ranks = Launch::of_this_process().local_ranks;
  if (ranks == 1) return;
  if (!arguments.has("memory"))
    resources.memory = std::max<std::uint64_t>(1, resources.memory / ranks);
  if (!arguments.has("threads") && std::getenv("OMP_NUM_THREADS") == nullptr) {
    const auto cores =
        std::min(static_cast<int>(sysconf(_SC_NPROCESSORS_ONLN)), detail::control_group_cores());
    resources.threads = std::clamp(cores / ranks, 1, resources.threads);
  }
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
  share_machine_with_ranks(*this, arguments);
  fit_threads_to_address_space(*this);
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
          },
          base.ledger};
}

std::string Resources::out_of_time(std::string_view job) const {
  return fmt::format("{} was not finished within the time limit of {:g} s", job,
                     time_limit.value_or(0));
}

}  // namespace lightsout::cli
