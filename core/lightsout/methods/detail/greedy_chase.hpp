// Chasing on any puzzle, by a schedule worked out button by button.
#pragma once

#include <lightsout/methods/detail/chase.hpp>

namespace lightsout::detail {

ChaseSize estimate_greedy_chase(const Puzzle& puzzle);
std::unique_ptr<Chase> schedule_greedy_chase(const Puzzle& puzzle, const Context& context);

}  // namespace lightsout::detail
