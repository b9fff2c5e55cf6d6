#include "experiments/commands/commands.hpp"

namespace lightsout::cli {
namespace {

Status run_minimal(const Arguments& arguments) {
  if (!arguments.has("quiet-patterns")) refuse_waiting_board(arguments);
  return sweep(arguments);
}

}  // namespace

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
       {"Counting",
        {{"count", "", "add how many solutions are shortest, and how many up to symmetry"},
         {"by-presses", "", "write how many solutions have each number of presses instead"},
         {"quiet-patterns", "",
          "ask about the sets of presses that change no light: the lightest, or with --by-presses "
          "all"}}},
       table_output_options(
           {{"top-row", "", "add the solution's top row, from which chasing gives the rest"}}),
       row_options(),
       long_run_options(),
       resource_options()},
      {"lightsout minimal 1..78 --top-row -o minima.csv",
       "lightsout minimal 39 --start random --seed 7",
       "lightsout minimal 19 --quiet-patterns --by-presses",
       "mpirun -n 64 lightsout minimal 131 -o 131.csv --resume  # long"},
      run_minimal,
      true};
}

}  // namespace lightsout::cli
