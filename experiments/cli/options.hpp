// The options that several commands share.
#pragma once

#include "experiments/cli/command.hpp"

namespace lightsout::cli {

OptionGroup puzzle_options();
/// --only and --target, then `more`.
OptionGroup play_options(const std::vector<Option>& more);
/// Those, with --start, --size and --key.
OptionGroup level_options();
std::vector<Option> search_options();
Option method_option(bool for_solving);
/// -o, --format with this help, then `more`.
OptionGroup output_options(std::string formats, const std::vector<Option>& more = {});
OptionGroup board_output_options();
/// --resume, --overwrite and --checkpoint-every; with `shards`, also --shard.
OptionGroup long_run_options(bool shards = true);
OptionGroup resource_options();

}  // namespace lightsout::cli
