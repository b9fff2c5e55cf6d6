// Counts too large for a word, as text.
#pragma once

#include <map>

#include <lightsout/questions/states.hpp>

namespace lightsout::detail {

/// The reachable states number `reached` if that is given, and otherwise 2^rank.
StateCounts count_states(const Puzzle& puzzle, std::uint64_t nullity,
                         std::optional<std::uint64_t> reached = {});

/// Calls `visit(k, n choose k)` for k from 0 to n.
void for_each_binomial(std::uint64_t n,
                       const std::function<void(std::uint64_t, const std::string&)>& visit);

/// In full up to 1,000 digits, and otherwise as "2^a".
Count power_of_two(std::uint64_t exponent);

/// The mean of `total` numbers, of which `powers[k]` are 2^k and the others 0. Throws CheckError
/// unless it is whole.
Count mean_of_powers(const std::map<std::uint64_t, std::uint64_t>& powers, std::uint64_t total);

/// Whether it is written as in "2^a-2^b" or "2^7*3^2", and not in digits.
bool is_in_powers(const Count& count);

/// The count's digits. Throws LimitError past 2^20 bits.
std::string in_full(const Count& count);

/// The sum of the rows that the bits of `picks` name.
BitVector sum_of_rows(const BitMatrix& rows, Word picks);

}  // namespace lightsout::detail
