#include <omp.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include <fmt/core.h>

#include <lightsout/base/detail/text.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/base/machine.hpp>

#include "kernels/dispatch.hpp"

namespace lightsout {

namespace detail {

namespace {

struct Group {
  std::filesystem::path folder;
  bool unified;
};

// A line is "NUMBER:CONTROLLER,CONTROLLER:PATH", and the unified hierarchy's names no controller.
std::vector<Group> enclosing_groups(const std::string& root, const std::string& controller) {
  std::vector<Group> groups;
  std::ifstream file(root + "/proc/self/cgroup");
  for (std::string number, names, path; std::getline(file, number, ':') &&
                                        std::getline(file, names, ':') &&
                                        std::getline(file, path);) {
    const bool unified = names.empty();
    if (!unified && ("," + names + ",").find("," + controller + ",") == std::string::npos) continue;
    const std::filesystem::path mount = root + "/sys/fs/cgroup/" + (unified ? "" : controller);
    for (auto group = std::filesystem::path(path).relative_path();; group = group.parent_path()) {
      groups.push_back({mount / group, unified});
      if (group.empty()) break;
    }
  }
  return groups;
}

// A list is as in "0-3,8".
std::int64_t count_processors(std::ifstream list) {
  std::int64_t count = 0;
  for (std::int64_t first = 0, last = 0; list >> first; list.ignore()) {
    last = first;
    if (list.peek() == '-') list.ignore() >> last;
    count += last - first + 1;
  }
  return count;
}

}  // namespace

std::optional<std::uint64_t> read_number(const std::string& path, std::string_view key) {
  std::ifstream file(path);
  std::string word;
  while (word != key && file >> word) {
  }
  std::uint64_t number = 0;
  return file >> number ? std::optional(number) : std::nullopt;
}

std::uint64_t control_group_room(const std::string& root) {
  std::uint64_t room = UINT64_MAX;
  for (const auto& [folder, unified] : enclosing_groups(root, "memory")) {
    const auto limit = read_number(folder / (unified ? "memory.max" : "memory.limit_in_bytes"));
    if (!limit) continue;
    const auto used = read_number(folder / "memory.stat", unified ? "anon" : "total_rss");
    room = std::min(room, *limit - std::min(*limit, used.value_or(0)));
  }
  return room;
}

int control_group_cores(const std::string& root) {
  std::int64_t cores = INT_MAX;
  for (const auto& [folder, unified] : enclosing_groups(root, "cpu")) {
    // With no limit, the quota is "max" or -1.
    std::int64_t quota = 0;
    std::int64_t period = 0;
    if (unified) {
      std::ifstream(folder / "cpu.max") >> quota >> period;
    } else {
      std::ifstream(folder / "cpu.cfs_quota_us") >> quota;
      std::ifstream(folder / "cpu.cfs_period_us") >> period;
    }
    if (quota > 0 && period > 0) cores = std::min(cores, (quota - 1) / period + 1);
  }
  for (const auto& [folder, unified] : enclosing_groups(root, "cpuset")) {
    const std::int64_t count = count_processors(
        std::ifstream(folder / (unified ? "cpuset.cpus.effective" : "cpuset.effective_cpus")));
    if (count > 0) cores = std::min(cores, count);
  }
  return static_cast<int>(cores);
}

}  // namespace detail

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
