#include <sys/resource.h>
#include <unistd.h>
#if __has_include(<malloc.h>)
#include <malloc.h>
#endif

#include <algorithm>
#include <cstdlib>
#include <sstream>

#include <lightsout/base/detail/control_groups.hpp>
#include <lightsout/base/machine.hpp>
#include <lightsout/runs/cluster.hpp>

namespace lightsout {
namespace {

// OpenMP takes a number of KiB, or one with a unit, as in "16M". Without that, `ulimit -s` holds.
std::uint64_t thread_stack_bytes() {
  for (const char* variable : {"OMP_STACKSIZE", "GOMP_STACKSIZE"}) {
    const char* value = std::getenv(variable);
    std::istringstream text(value != nullptr ? value : "");
    std::uint64_t number = 0;
    char unit = 'k';
    text >> number >> unit;
    const std::size_t place = std::string_view("bBkKmMgG").find(unit);
    if (number > 0 && number <= UINT32_MAX && place != std::string_view::npos)
      return number << place / 2 * 10;
  }
  rlimit stack{};
  getrlimit(RLIMIT_STACK, &stack);
  return stack.rlim_cur == RLIM_INFINITY ? 8 << 20 : stack.rlim_cur;
}

// Under `ulimit -v` each thread's stack and heap count against the limit, and OpenMP ends the
// process if a thread cannot start. So the stacks get at most a quarter of what is left.
void fit_threads_to_address_space(Context& context) {
  rlimit space{};
  getrlimit(RLIMIT_AS, &space);
  if (space.rlim_cur == RLIM_INFINITY) return;
#if defined(M_ARENA_MAX)
  mallopt(M_ARENA_MAX, 1);
#endif
  const std::uint64_t each = thread_stack_bytes();
  const std::uint64_t room = available_memory();
  const std::uint64_t extra = std::min<std::uint64_t>(context.threads - 1, room / 4 / each);
  context.threads = static_cast<int>(extra) + 1;
  context.memory = std::clamp<std::uint64_t>(room - extra * each, 1, context.memory);
}

}  // namespace

// A launcher that binds no rank to cores lets each of them see all that the job has.
Context fit_to_machine(Context context) {
  constexpr int kMostThreads = 1024;
  const int ranks = Launch::of_this_process().local_ranks;
  const std::uint64_t room = available_memory();
  // Zero would mean no limit of our own.
  context.memory = std::max<std::uint64_t>(
      1, context.memory == 0 ? room / ranks : std::min(context.memory, room));
  if (context.threads == 0) {
    context.threads = std::min(default_threads(), kMostThreads);
    if (ranks > 1 && std::getenv("OMP_NUM_THREADS") == nullptr) {
      const auto cores =
          std::min(static_cast<int>(sysconf(_SC_NPROCESSORS_ONLN)), detail::control_group_cores());
      context.threads = std::clamp(cores / ranks, 1, context.threads);
    }
  }
  fit_threads_to_address_space(context);
  return context;
}

}  // namespace lightsout
