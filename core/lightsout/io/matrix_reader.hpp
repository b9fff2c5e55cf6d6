#pragma once

#include <lightsout/io/input.hpp>
#include <lightsout/puzzle/puzzle.hpp>

namespace lightsout {

/// The puzzle whose matrix a file holds, with a row for each light and a column for each button: in
/// Matrix Market, in alist, or as any picture. Throws InputError or LimitError.
Puzzle read_matrix(Input input, const Context& context = {});

}  // namespace lightsout
