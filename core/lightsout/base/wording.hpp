// The phrases that the library's messages are made of, for programs that add their own.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace lightsout {

/// The text in quotes, fit for a one-line message: control characters escaped, a long one cut.
std::string in_quotes(std::string_view text);

/// As in "1 press" and "2 presses".
std::string counted(std::uint64_t count, std::string_view one, std::string_view many);

/// As in "1.5 GiB".
std::string describe_bytes(double bytes);

}  // namespace lightsout
