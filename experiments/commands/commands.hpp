// The subcommands, each in the file of its name.
#pragma once

#include "experiments/cli/options.hpp"
#include "experiments/cli/requests.hpp"

namespace lightsout::cli {

Command nullity_command(), kernel_command(), solve_command(), verify_command(), explain_command(),
    generate_command(), minimal_command(), worst_command(), unreachable_command(), reach_command(),
    depths_command(), merge_command(), info_command();

/// In the order of `lightsout --help`.
inline std::vector<Command> all_commands() {
  return {nullity_command(),     kernel_command(),   solve_command(),   verify_command(),
          explain_command(),     generate_command(), minimal_command(), worst_command(),
          unreachable_command(), reach_command(),    depths_command(),  merge_command(),
          info_command()};
}

}  // namespace lightsout::cli
