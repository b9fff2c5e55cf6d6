// Sets of lights or buttons, for a person to read or in JSON.
#pragma once

#include <functional>

#include <lightsout/puzzle/labels.hpp>

namespace lightsout::cli {

using Title = std::function<std::string(std::size_t)>;

/// In the puzzle's order.
std::vector<std::string> names_in(const Labels& labels, const BitVector& set);

/// Numbers in rising order, with a space before each; " none" if there are none.
std::string listed(const Labels& labels, const BitVector& set);

/// The rows of `sets`. Numbered cells are listed; any others are drawn, side by side.
std::string show_sets(const Labels& labels, const BitMatrix& sets, const Title& title);

/// A JSON list of the names of these buttons.
std::string list_of_names(const Labels& labels, const std::vector<std::size_t>& buttons);

/// A JSON list of boards, each a list of rows.
std::string list_of_boards(const Labels& labels, const BitMatrix& sets);

}  // namespace lightsout::cli
