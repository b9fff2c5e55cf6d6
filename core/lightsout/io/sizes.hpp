#pragma once

#include <string_view>
#include <vector>

#include <lightsout/puzzle/size_range.hpp>

namespace lightsout {

/// Reads sizes such as "5", "5x7", "4x4x4", "1..100", "1..50x1..50" or "5,9x3". A number may be
/// any that `parse_integer` takes. The families are "1..99:2", "n x (n+1) for n = 1..50" and
/// "1..50x1..50 by antidiagonals". Throws InputError, or LimitError past 2^62 sizes in a range.
std::vector<SizeRange> parse_sizes(std::string_view text);

/// The same for exactly one size.
Shape parse_shape(std::string_view text);

}  // namespace lightsout
