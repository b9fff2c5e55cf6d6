#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace lightsout::detail {

/// The value of a formula such as "3*2^20-1", or with `n` given, "n(n+1)/2". Throws InputError
/// unless it is a whole number from `least` to `most`.
std::uint64_t evaluate(std::string_view text, std::optional<std::uint64_t> n, std::uint64_t least,
                       std::uint64_t most);

}  // namespace lightsout::detail
