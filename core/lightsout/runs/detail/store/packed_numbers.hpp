#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lightsout::runs {

/// Seven bits to a byte, as in LEB128. A job may find millions of small numbers, which every rank
/// is sent.
std::string pack_numbers(std::span<const std::uint64_t> numbers);
/// Takes only what `pack_numbers` made.
std::vector<std::uint64_t> unpack_numbers(std::string_view packed);

}  // namespace lightsout::runs
