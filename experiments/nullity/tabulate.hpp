// The nullity command's two kinds of table.
#pragma once

#include "experiments/cli/puzzle_options.hpp"
#include "experiments/cli/resources.hpp"
#include "experiments/output/format.hpp"

namespace lightsout::cli {

ExitCode tabulate_sizes(const Arguments& arguments, const PuzzleFamily& family, Format format,
                        const Resources& resources);

ExitCode tabulate_graphs(const Arguments& arguments, const PuzzleFamily& family, Format format,
                         const Resources& resources);

}  // namespace lightsout::cli
