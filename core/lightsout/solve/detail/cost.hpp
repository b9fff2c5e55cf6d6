// What solving takes. Times are rough, and for one thread.
#pragma once

#include <lightsout/solve/method.hpp>

namespace lightsout::detail {

/// As `plan_nullity`, for a Solver or the quiet patterns.
Plan plan_solving(const Puzzle& puzzle, Method method);

/// For one board, once its Solver is made.
double board_seconds(const Puzzle& puzzle);

/// Throws LimitError if the plan's time is hopeless.
void require_time(const Puzzle& puzzle, const Plan& plan);

}  // namespace lightsout::detail
