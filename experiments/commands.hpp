#pragma once

#include <vector>

#include "experiments/arguments.hpp"

namespace lightsout::cli {

/// The library's questions, and then merge and info.
std::vector<Description> all_commands();

Status run_command(const Description& command, const Arguments& arguments);

}  // namespace lightsout::cli
