// The nullity and the quiet patterns. Each throws InputError if the method does not fit the puzzle,
// and LimitError if memory is short.
#pragma once

#include <lightsout/questions/options.hpp>

namespace lightsout {

/// The dimension of the kernel: 2^nullity sets of buttons change no light. If the puzzle stores its
/// matrix and is moved in, that is eliminated in place.
std::uint64_t nullity(Puzzle puzzle, const Options& options = {}, const Context& context = {});

/// A basis of the sets of buttons that change no light, one to a row. It is in reduced echelon
/// form, so every method gives the same one. `Layout::to_board` draws a row.
BitMatrix quiet_patterns(const Puzzle& puzzle, const Options& options = {},
                         const Context& context = {});

}  // namespace lightsout
