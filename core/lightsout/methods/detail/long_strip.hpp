// The nullity of a board with one side that no word holds. Its puzzle has kMaxSide in that place.
#pragma once

#include <lightsout/methods/detail/band.hpp>
#include <lightsout/methods/method.hpp>

namespace lightsout::detail {

/// For a length of this many bits. The methods are gcd and strip; any other is an InputError.
Plan plan_long_strip(const Puzzle& puzzle, std::size_t bits, Method method);

/// The other one of those two. Throws InputError if it does not fit.
Method second_long_method(const Puzzle& puzzle, Method first);

/// The method is a plan's. The length is given by its words, from the lowest. Throws LimitError if
/// the nullity is 2^63 or more.
std::uint64_t long_strip_nullity(const Puzzle& puzzle, std::span<const Word> length, Method method,
                                 const Context& context);

/// The two methods, on a band of this length and not of its own. The gcd is for the plus rule. The
/// strip method gives nothing for 2^63 or more.
std::uint64_t nullity_by_gcd(std::uint64_t width, bool row_is_ring, std::span<const Word> length,
                             bool is_closed, const Context& context);
std::optional<std::uint64_t> strip_nullity(const Band& band, std::span<const Word> length,
                                           const Context& context);
Plan plan_strip(const Band& band, double joins);

}  // namespace lightsout::detail
