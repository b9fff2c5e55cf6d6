#include "experiments/commands/commands.hpp"

namespace lightsout::cli {

Command nullity_command() {
  return {
      "nullity",
      "SIZES",
      "how many independent sets of presses change nothing",
      "Writes the nullity of each size or graph. 2^nullity sets of presses change no light, and "
      "one\n"
      "board in 2^nullity can be solved.\n"
      "SIZES is as in 5, 5x7 (rows x columns), 4x4x4, 1..100, 1..50x1..50, 5x1..1000 or 5,9x3.\n"
      "A number may be written 1e6, 2^20-1 or 10^18. A range may have a step, as in 1..99:2, or "
      "be\n"
      "'n x (n+1) for n = 1..50' or '1..50x1..50 by antidiagonals'. One side of a rectangle\n"
      "may have up to 1,000 digits.",
      {puzzle_options(),
       {"Counting solutions",
        {{"solutions", "", "add how many solutions a board has, and how many up to its symmetries"},
         {"start", "BOARD", "that board: on (default), off, or cells as in lit:r1c1,r2c3"},
         {"target", "BOARD", "default: off"}}},
       {"Method",
        {method_option(false),
         {"check", "", "compute by a second method too, and fail if they differ"},
         {"check-sample", "N",
          "do that for N of the sizes; in a sieved table, half of them singular"},
         {"seed", "N", "for the sample; default: 1"}}},
       table_output_options(
           {{"singular", "", "keep only the rows with nullity above 0"},
            {"primitive", "",
             "keep only the singular squares whose period (n+1 on a grid, n on a torus) has no "
             "singular proper divisor"},
            {"rank", "", "add the columns lights, buttons and rank"}}),
       row_options(),
       long_run_options(),
       resource_options()},
      {"lightsout nullity 1..1000 -o table.csv",
       "lightsout nullity 1..200 --rule knight --topology torus --format bfile",
       "lightsout nullity 1..1e6 --primitive --check-sample 20",
       "lightsout nullity 1..1e8 --singular -o singular.csv --resume  # long",
       "lightsout nullity 10^18,199x10^41", "lightsout nullity 1..79 --solutions --column classes",
       "nauty-geng 9 | lightsout nullity --graph - --tally nullity"},
      sweep,
      true};
}

}  // namespace lightsout::cli
