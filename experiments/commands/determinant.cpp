#include "experiments/commands/commands.hpp"

namespace lightsout::cli {

Command determinant_command() {
  return {
      "determinant",
      "SIZES",
      "the determinant over the integers, for each size or graph",
      "Writes the determinant of each puzzle's matrix over the integers. Every board is solvable\n"
      "mod K exactly when K is coprime to it. With --modulus, it writes the residue instead.",
      {puzzle_options(),
       {"Method",
        {{"method", "NAME", "auto (default), dense or gcd"},
         {"check", "",
          "confirm it mod a large prime by plain elimination, and fail if it differs"}}},
       table_output_options(),
       row_options(),
       long_run_options(),
       resource_options()},
      {"lightsout determinant 1..12", "lightsout determinant 3..9 --topology torus",
       "nauty-geng 6 | lightsout determinant --graph - --tally determinant"},
      sweep,
      true};
}

}  // namespace lightsout::cli
