#pragma once

#include <lightsout/methods/method.hpp>

namespace lightsout {

/// A basis of the sets of buttons that change no light, one to a row. It is in reduced echelon
/// form, so every method gives the same one. `Layout::to_board` draws a row.
BitMatrix quiet_patterns(const Puzzle& puzzle, Method method = Method::automatic,
                         const Context& context = {});

}  // namespace lightsout
