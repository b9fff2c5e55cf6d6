#include <algorithm>
#include <climits>
#include <filesystem>
#include <fstream>
#include <vector>

#include <lightsout/base/detail/control_groups.hpp>

namespace lightsout::detail {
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

}  // namespace lightsout::detail
