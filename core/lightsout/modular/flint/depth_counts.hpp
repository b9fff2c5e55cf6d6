// Two ways to count a game's states by their fewest presses.
#pragma once

#include <lightsout/modular/coset.hpp>
#include <lightsout/modular/flint/objects.hpp>

namespace lightsout::modular {

struct DepthCounts {
  /// The coefficient of x^d is the number of states that need d presses.
  IntegerPolynomial states;
  /// Presses that solve some of the farthest states, each another one.
  Rows farthest;
};

/// Steps at which a count is refused.
inline constexpr double kMostDepthSteps = 1e15;

/// A button's type is what the quiet patterns press of it. Buttons of one type can be exchanged, so
/// far fewer sums than states need a visit. The counts leave out the buttons that no pattern
/// presses. Nothing if that would take more than `most_steps`.
std::optional<DepthCounts> depths_by_types(const System& system, const Kernel& kernel,
                                           std::size_t examples, double most_steps,
                                           const Context& context);

/// The rough steps of the search below; endless if its states do not fit in memory.
double state_search_steps(const Puzzle& puzzle, double states, const Context& context);

/// A search in breadth of all solvable states, straight from the rule.
DepthCounts depths_by_states(const Puzzle& puzzle, const Ring& ring, std::size_t examples,
                             const Context& context);

}  // namespace lightsout::modular
