// The hardest coset of a component with few parity checks: each value of the checks is a state,
// each position a button, and a search of the states finds the farthest.
#pragma once

#include <lightsout/puzzle/puzzle.hpp>
#include <lightsout/worst/detail/types.hpp>

namespace lightsout::detail {

/// The most of the component's checks that a search within the budget and the memory can take.
std::size_t affordable_checks(const Component& component, Work budget, const Context& context);

/// The balances of a vector that is the lightest of its coset. With all the checks, no coset is
/// harder. With `confirm`, it is nothing if a plain search disagrees.
std::optional<Balances> farthest_by_checks(const Component& component, std::size_t checks,
                                           bool confirm, const Context& context);

}  // namespace lightsout::detail
