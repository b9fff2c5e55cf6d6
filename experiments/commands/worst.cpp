#include "experiments/commands/commands.hpp"

namespace lightsout::cli {

Command worst_command() {
  return {
      "worst",
      "SIZES",
      "the most presses that a solvable board needs, for each size or graph",
      "Writes the most presses that any solvable board needs. The column presses is always the "
      "proven\n"
      "minimum of a real board. Where no proof is found that none is harder, upper_bound is "
      "greater,\n"
      "and proven is false.",
      {play_options(
           {{"closest", "", "ask instead for the most lights that a board must leave wrong"}}),
       puzzle_options(),
       {"Searching",
        {{"effort", "TIME",
          "settle for bounds after this much work, which is counted and so the same on every "
          "machine; default: 2m, or all of --time-limit"},
         method_option(false),
         {"check", "",
          "confirm each board and each upper bound by a second search, and fail if it differs"}}},
       table_output_options({{"board", "", "add the hardest board, as the column start"}}),
       row_options(),
       long_run_options(),
       resource_options()},
      {"lightsout worst 1..18", "lightsout worst 5 --board",
       "lightsout worst --preset cube --closest",
       "lightsout worst 1..130 --time-limit 1m -o worst.csv --resume  # long"},
      sweep,
      true};
}

}  // namespace lightsout::cli
