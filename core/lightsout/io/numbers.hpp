// Numbers as a user writes them. Each function throws an InputError that quotes the text.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

namespace lightsout {

/// A whole number from `least` to `most`: "25000", "1e6", "2.5e6", "10^18", "3*2^20-1".
std::uint64_t parse_integer(std::string_view text, std::uint64_t least = 0,
                            std::uint64_t most = UINT64_MAX);

/// One such number, or two as in "3..6". The first is not above the second.
std::pair<std::uint64_t, std::uint64_t> parse_bounds(std::string_view text);

/// A positive number of bytes: "4096", "512M", "1.5G", "8GiB". The units go by 1024.
std::uint64_t parse_bytes(std::string_view text);

/// A positive time: "90", "90s", "500ms", "1.5m", "2h", "1d".
double parse_seconds(std::string_view text);

namespace detail {

/// The value of a formula such as "3*2^20-1", or with `n` given, "n(n+1)/2". Throws InputError
/// unless it is a whole number from `least` to `most`.
std::uint64_t evaluate(std::string_view text, std::optional<std::uint64_t> n, std::uint64_t least,
                       std::uint64_t most);

}  // namespace detail

}  // namespace lightsout
