#include <fmt/core.h>

#include <lightsout/io/numbers.hpp>
#include <lightsout/io/settings.hpp>

namespace lightsout {

std::optional<std::uint64_t> Settings::integer(std::string_view name, std::uint64_t least,
                                               std::uint64_t most) const {
  return parse(name, [&](std::string_view text) { return parse_integer(text, least, most); });
}

void Settings::forbid_with(std::string_view name,
                           std::initializer_list<std::string_view> others) const {
  for (const std::string_view other : others) {
    if (has(name) && has(other))
      throw InputError(fmt::format("--{} cannot be combined with --{}", name, other));
  }
}

}  // namespace lightsout
