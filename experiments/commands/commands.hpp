// The subcommands, each in the file of its name.
#pragma once

#include "experiments/cli/command.hpp"
#include "experiments/sweep/runner.hpp"

namespace lightsout::cli {

Command nullity_command();
Command kernel_command();
Command solve_command();
Command verify_command();
Command explain_command();
Command generate_command();
Command minimal_command();
Command unreachable_command();
Command reach_command();
Command depths_command();
Command merge_command();
Command info_command();

// The commands that sweep, with the runner left open.
ExitCode sweep_nullity(const Arguments& arguments, const SweepRunner& run);
ExitCode sweep_minimal(const Arguments& arguments, const SweepRunner& run);
ExitCode sweep_unreachable(const Arguments& arguments, const SweepRunner& run);

}  // namespace lightsout::cli
