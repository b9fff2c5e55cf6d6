// The ways of writing a hand method down.
#pragma once

#include <string>

#include <lightsout/io/table.hpp>
#include <lightsout/questions/solving.hpp>

namespace lightsout {

std::string explain_in_words(const Game& game, const Explanation& explanation);
ValueObject explain_in_json(const Game& game, const Explanation& explanation);

/// For the row-col rule, at any size.
std::string explain_row_col(const Shape& shape);

}  // namespace lightsout
