#include "experiments/commands/commands.hpp"

namespace lightsout::cli {

Command minimal_command() {
  return {
      "minimal",
      "SIZES",
      "the fewest presses for each size or graph",
      "Writes the fewest presses that solve each size, from all lights on. Where they cannot be "
      "proven,\n"
      "or at the time limit, the row has the best solution found, a lower bound, and proven false.",
      {{"Which board",
        {{"start", "BOARD", "on (default), random (a solvable one), or cells as in lit:r1c1,r2c3"},
         {"seed", "N", "for --start random; default: 1"},
         {"target", "BOARD", "default: off"}}},
       puzzle_options(),
       {"Solving", search_options()},
       output_options(
           "csv, json, bfile or text; default: by the extension, else csv",
           {{"top-row", "", "add the solution's top row, from which chasing gives the rest"},
            {"echo", "", "with --graph, add each graph's text as the column graph6"}}),
       long_run_options(),
       resource_options()},
      {"lightsout minimal 1..78 --top-row -o minima.csv",
       "lightsout minimal 39 --start random --seed 7",
       "mpirun -n 64 lightsout minimal 123 -o 123.csv --resume  # long"},
      sweep,
      true};
}

}  // namespace lightsout::cli
