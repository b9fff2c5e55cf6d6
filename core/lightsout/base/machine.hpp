// What this build and this machine offer.
#pragma once

#include <cstdint>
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

}  // namespace lightsout
