#pragma once

#include <lightsout/puzzle/puzzle.hpp>

#include "experiments/cli/exit_code.hpp"

namespace lightsout::cli {

/// Throws a CheckError that names the puzzle and the fault, unless the check holds.
inline void require_check(bool holds, const Puzzle& puzzle, const char* fault) {
  if (!holds) throw CheckError("the check failed on " + describe(puzzle) + ": " + fault);
}

}  // namespace lightsout::cli
