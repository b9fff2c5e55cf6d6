// The limits that Linux's control groups, of either version, put on this process. A limit on any
// enclosing group binds too. `root` is where /proc and /sys are.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace lightsout::detail {

/// The number after `key` in a file of the kernel's, or its first number if there is no key.
std::optional<std::uint64_t> read_number(const std::string& path, std::string_view key = {});

/// The bytes that are left, or UINT64_MAX. Cached files are not counted as used: they give way.
std::uint64_t control_group_room(const std::string& root = "");

/// The processors of the cpuset, or the CPU quota rounded up if that is less; INT_MAX with neither.
int control_group_cores(const std::string& root = "");

}  // namespace lightsout::detail
