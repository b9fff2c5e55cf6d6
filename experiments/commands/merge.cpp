#include "experiments/commands/commands.hpp"

namespace lightsout::cli {
namespace {

Status run_merge(const Arguments& arguments) {
  return merge_shards(arguments.operands(), run_options(arguments));
}

}  // namespace

Command merge_command() {
  return {
      "merge",
      "SHARD...",
      "joins the shards of a sweep",
      "Joins the files that --shard wrote, in any order, into the table that one run would have\n"
      "written, in the shards' format. It refuses shards that are missing, repeated, unfinished,\n"
      "damaged or of different sweeps.",
      {output_options(""), long_run_options(false), resource_options()},
      {"for i in 1 2 3 4; do lightsout nullity 1..1e6 --shard $i/4 -o part$i.shard; done",
       "lightsout merge part*.shard -o table.csv"},
      run_merge};
}

}  // namespace lightsout::cli
