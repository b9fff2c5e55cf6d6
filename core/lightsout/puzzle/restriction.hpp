#pragma once

#include <cstddef>
#include <string_view>

namespace lightsout {

/// Which buttons may be pressed. Any but the first needs a light on each button.
enum class Restriction {
  any,
  lit,
  unlit,
  alternate,  ///< lit first
};

/// Throws an InputError that lists the known names.
Restriction restriction_named(std::string_view name);
std::string_view name_of(Restriction only);

/// Whether a button may be pressed in this turn, counted from 0.
constexpr bool may_press(Restriction only, std::size_t turn, bool is_lit) {
  if (only == Restriction::any) return true;
  return is_lit == (only == Restriction::alternate ? turn % 2 == 0 : only == Restriction::lit);
}

}  // namespace lightsout
