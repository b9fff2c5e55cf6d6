// The phrases that the library's messages are made of, for programs that add their own.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <fmt/core.h>

namespace lightsout {

/// The text in quotes, fit for a one-line message: control characters escaped, a long one cut.
std::string in_quotes(std::string_view text);

/// As in "1 press" and "2 presses".
std::string counted(std::uint64_t count, std::string_view one, std::string_view many);

/// As in "1.5 GiB".
std::string describe_bytes(double bytes);

/// Messages name an option by its identity, and each front spells it its own way. The value may be
/// empty. By default the two stand between backquotes. Call this before any work starts.
using OptionSpeller = std::string (*)(std::string_view option, std::string_view value);
void spell_options_with(OptionSpeller speller);
std::string spelled(std::string_view option, std::string_view value = {});

/// Spells each `option` or `option value` in a text of our own, which must hold nothing of a
/// user's.
std::string with_options_spelled(std::string_view text);

/// As fmt::format, with the pattern's options spelled.
template <class... Values>
std::string worded(fmt::format_string<Values...> pattern, Values&&... values) {
  const fmt::string_view text = pattern;
  return fmt::vformat(with_options_spelled({text.data(), text.size()}),
                      fmt::make_format_args(values...));
}

}  // namespace lightsout
