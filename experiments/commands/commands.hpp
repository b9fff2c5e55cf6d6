// The subcommands, each in the file of its name.
#pragma once

#include "experiments/cli/command.hpp"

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
Command info_command();

}  // namespace lightsout::cli
