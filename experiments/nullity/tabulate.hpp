// The nullity command's two kinds of table.
#pragma once

#include "experiments/cli/puzzle_options.hpp"
#include "experiments/sweep/runner.hpp"

namespace lightsout::cli {

ExitCode tabulate_sizes(const Arguments& arguments, const PuzzleFamily& family, Format format,
                        const Resources& resources, const SweepRunner& run);

ExitCode tabulate_graphs(const Arguments& arguments, const PuzzleFamily& family, Format format,
                         const Resources& resources, const SweepRunner& run);

}  // namespace lightsout::cli
