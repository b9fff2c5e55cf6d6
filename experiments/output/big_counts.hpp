// Counts too large for a word, as text.
#pragma once

#include <functional>
#include <string>

#include <lightsout/puzzle/puzzle.hpp>

namespace lightsout::cli {

struct StateCounts {
  std::string states;
  std::string unreachable;
};

/// In full up to 1,000 digits, and past that as "2^a" and "2^a-2^b". The reachable states number
/// `reached` if that is given, and otherwise 2^rank.
StateCounts count_states(const Puzzle& puzzle, std::uint64_t nullity,
                         std::optional<std::uint64_t> reached = {});

/// Calls `visit(k, n choose k)` for k from 0 to n.
void for_each_binomial(std::uint64_t n,
                       const std::function<void(std::uint64_t, const std::string&)>& visit);

}  // namespace lightsout::cli
