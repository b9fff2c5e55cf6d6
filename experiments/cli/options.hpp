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
/// For boards, in these further formats too.
OptionGroup board_output_options(std::string_view more_formats = "", std::vector<Option> more = {});
/// For a sweep: the output options with `more`, and --echo.
OptionGroup table_output_options(std::vector<Option> more = {});
Option echo_option();
Option net_option();
/// --where, --tally, --column and --offset.
OptionGroup row_options();
/// As in "plus (default), king or hex", which is what the completion reads.
std::string choices(const std::vector<std::string_view>& names);
/// --resume, --overwrite and --checkpoint-every; with `shards`, also --shard.
OptionGroup long_run_options(bool shards = true);
OptionGroup resource_options();

}  // namespace lightsout::cli
