#pragma once

#include <vector>

#include <lightsout/puzzle/puzzle.hpp>
#include <lightsout/puzzle/restriction.hpp>

namespace lightsout {

/// Legal presses whose net effect is one press of a button that may not be pressed.
struct Detour {
  std::size_t button;
  std::vector<std::size_t> presses;
  /// It is legal exactly when these lights are on, and those off.
  BitVector needs_on;
  BitVector needs_off;
};

/// For each button: detours that cover every state from which one exists. None is longer than the
/// hardest state needs, and of such sets it is a smallest. The restriction is `lit` or `unlit`.
/// Throws InputError if it is another, and LimitError past 9 buttons.
std::vector<Detour> find_detours(const Puzzle& puzzle, Restriction only,
                                 const Context& context = {});

}  // namespace lightsout
