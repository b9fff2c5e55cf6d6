#pragma once

#include <lightsout/io/input.hpp>
#include <lightsout/puzzle/puzzle.hpp>

namespace lightsout {

/// The puzzle whose matrix a Matrix Market file holds: a row for each light, and a column for each
/// button. Entries must be whole numbers, and count mod 2. Throws InputError or LimitError.
Puzzle read_matrix_market(Input input, const Context& context = {});

}  // namespace lightsout
