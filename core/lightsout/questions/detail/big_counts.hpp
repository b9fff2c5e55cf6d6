// Counts too large for a word, as text.
#pragma once

#include <lightsout/questions/states.hpp>

namespace lightsout::detail {

/// The reachable states number `reached` if that is given, and otherwise 2^rank.
StateCounts count_states(const Puzzle& puzzle, std::uint64_t nullity,
                         std::optional<std::uint64_t> reached = {});

/// Calls `visit(k, n choose k)` for k from 0 to n.
void for_each_binomial(std::uint64_t n,
                       const std::function<void(std::uint64_t, const std::string&)>& visit);

/// The sum of the rows that the bits of `picks` name.
BitVector sum_of_rows(const BitMatrix& rows, Word picks);

}  // namespace lightsout::detail
