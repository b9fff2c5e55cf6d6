// The subcommands, each in the file of its name.
#pragma once

#include "experiments/cli/options.hpp"
#include "experiments/cli/requests.hpp"

namespace lightsout::cli {

Command nullity_command(), kernel_command(), solve_command(), verify_command(), explain_command(),
    generate_command(), minimal_command(), worst_command(), unreachable_command(), reach_command(),
    depths_command(), determinant_command(), merge_command(), info_command();

/// In the order of `lightsout --help`.
inline std::vector<Command> all_commands() {
  return {nullity_command(), determinant_command(), kernel_command(),   solve_command(),
          verify_command(),  explain_command(),     generate_command(), minimal_command(),
          worst_command(),   unreachable_command(), reach_command(),    depths_command(),
          merge_command(),   info_command()};
}

/// Runs the command, or its form for lights of more than two states if the options ask for those.
Status run_with_modulus(const Command& command, const Arguments& arguments);

/// The two forms of verify share these: the one option that holds the claims, and the output.
/// `next` judges each board in turn, and gives nothing at the end.
std::string_view claim_option(const Arguments& arguments);
Status write_verdicts(const Arguments& arguments, const RunOptions& run,
                      const std::function<std::optional<Verdict>()>& next);

}  // namespace lightsout::cli
