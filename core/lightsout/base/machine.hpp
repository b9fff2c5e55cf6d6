// What this build and this machine offer.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lightsout {

/// The library's version, as "major.minor.patch".
std::string_view version();

/// OMP_NUM_THREADS, or else all cores, as far as the control groups' CPU quota covers them.
int default_threads();

/// The bytes that this process can still take: the least that free memory, its control groups and
/// its resource limits allow.
std::uint64_t available_memory();

struct InstructionSet {
  std::string_view name;
  bool supported;  ///< by this CPU
};

/// The sets in this build, the slowest first.
std::vector<InstructionSet> instruction_sets();

/// The set in use: the fastest supported one, unless another was chosen.
std::string_view instruction_set();

/// Chooses the set for the whole process. Throws InputError if it is unknown or unsupported.
void use_instruction_set(std::string_view name);

namespace detail {

// The limits that Linux's control groups, of either version, put on this process. A limit on any
// enclosing group binds too. `root` is where /proc and /sys are.

/// The number after `key` in a file of the kernel's, or its first number if there is no key.
std::optional<std::uint64_t> read_number(const std::string& path, std::string_view key = {});

/// The bytes that are left, or UINT64_MAX. Cached files are not counted as used: they give way.
std::uint64_t control_group_room(const std::string& root = "");

/// The processors of the cpuset, or the CPU quota rounded up if that is less; INT_MAX with neither.
int control_group_cores(const std::string& root = "");

}  // namespace detail

}  // namespace lightsout
