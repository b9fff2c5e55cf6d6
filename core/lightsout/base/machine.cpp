#include <omp.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <cstdlib>

#include <fmt/core.h>

#include <lightsout/base/detail/control_groups.hpp>
#include <lightsout/base/detail/names.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/base/machine.hpp>

#include "kernels/dispatch.hpp"

namespace lightsout {
namespace {

using detail::read_number;

std::uint64_t free_memory() {
  if (const auto kib = read_number("/proc/meminfo", "MemAvailable:")) return *kib * 1024;
  return static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
}

std::uint64_t resource_room(decltype(RLIMIT_AS) resource, std::string_view used_key) {
  rlimit limit{};
  if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return UINT64_MAX;
  const std::uint64_t used = read_number("/proc/self/status", used_key).value_or(0) * 1024;
  return limit.rlim_cur - std::min<std::uint64_t>(limit.rlim_cur, used);
}

}  // namespace

std::string_view version() { return LIGHTSOUT_VERSION; }

int default_threads() {
  static const int quota =
      std::getenv("OMP_NUM_THREADS") != nullptr ? INT_MAX : detail::control_group_cores();
  return std::min(omp_get_max_threads(), quota);
}

std::uint64_t available_memory() {
  return std::min({free_memory(), detail::control_group_room(), resource_room(RLIMIT_AS, "VmSize:"),
                   resource_room(RLIMIT_DATA, "VmData:")});
}

std::vector<InstructionSet> instruction_sets() {
  std::vector<InstructionSet> all;
  for (const kernels::Set& set : kernels::sets()) all.push_back({set.name, set.supported});
  return all;
}

std::string_view instruction_set() { return kernels::active_set().name; }

void use_instruction_set(std::string_view name) {
  const kernels::Set& set = detail::find_named(kernels::sets(), name, "instruction set");
  if (!set.supported) throw InputError(fmt::format("this CPU lacks the instruction set {}", name));
  kernels::activate(set);
}

}  // namespace lightsout
