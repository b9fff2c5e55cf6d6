#include <omp.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>

#include <fmt/core.h>

#include <lightsout/base/detail/names.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/base/machine.hpp>

#include "kernels/dispatch.hpp"

namespace lightsout {
namespace {

constexpr std::uint64_t kUnlimited = UINT64_MAX;

// The number after `key` in a file of the kernel's, or its first number if there is no key.
std::optional<std::uint64_t> read_number(const std::filesystem::path& path,
                                         std::string_view key = {}) {
  std::ifstream file(path);
  std::string word;
  while (word != key && file >> word) {
  }
  std::uint64_t number = 0;
  return file >> number ? std::optional(number) : std::nullopt;
}

std::uint64_t room_under(std::uint64_t limit, std::uint64_t used) {
  return limit - std::min(limit, used);
}

std::uint64_t free_memory() {
  if (const auto kib = read_number("/proc/meminfo", "MemAvailable:")) return *kib * 1024;
  return static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
}

// A limit on any enclosing group binds too. Cached files are not counted as used: they give way.
std::uint64_t control_group_room() {
  std::uint64_t room = kUnlimited;
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const bool unified = line.starts_with("0::");
    if (!unified && line.find(":memory:") == std::string::npos) continue;
    const std::filesystem::path root = unified ? "/sys/fs/cgroup" : "/sys/fs/cgroup/memory";
    std::filesystem::path group = line.substr(line.find(':', line.find(':') + 1) + 1);
    for (group = group.relative_path();; group = group.parent_path()) {
      const auto limit =
          read_number(root / group / (unified ? "memory.max" : "memory.limit_in_bytes"));
      if (limit) {
        const auto used = read_number(root / group / "memory.stat", unified ? "anon" : "total_rss");
        room = std::min(room, room_under(*limit, used.value_or(0)));
      }
      if (group.empty()) break;
    }
  }
  return room;
}

std::uint64_t resource_room(decltype(RLIMIT_AS) resource, std::string_view used_key) {
  rlimit limit{};
  if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return kUnlimited;
  return room_under(limit.rlim_cur, read_number("/proc/self/status", used_key).value_or(0) * 1024);
}

}  // namespace

std::string_view version() { return LIGHTSOUT_VERSION; }

int default_threads() { return omp_get_max_threads(); }

std::uint64_t available_memory() {
  return std::min({free_memory(), control_group_room(), resource_room(RLIMIT_AS, "VmSize:"),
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
