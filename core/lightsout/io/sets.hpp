// Sets of lights or buttons, for a person to read or as values.
#pragma once

#include <functional>

#include <lightsout/io/table.hpp>

namespace lightsout {

using SetTitle = std::function<std::string(std::size_t)>;

/// In the puzzle's order.
std::vector<std::string> names_in(const Labels& labels, const BitVector& set);

/// Numbers in rising order, with a space before each; " none" if there are none.
std::string listed(const Labels& labels, const BitVector& set);

/// The rows of `sets`. Numbered cells are listed; any others are drawn, side by side.
std::string show_sets(const Labels& labels, const BitMatrix& sets, const SetTitle& title);

/// The names of these buttons.
ValueList list_of_names(const Labels& labels, const std::vector<std::size_t>& buttons);

/// The same, with blanks between them.
std::string to_text(const Labels& labels, const std::vector<std::size_t>& buttons);

/// The rows of a set's board, and of each in a list.
ValueList list_of_rows(const Labels& labels, const BitVector& set);
ValueList list_of_boards(const Labels& labels, const BitMatrix& sets);

}  // namespace lightsout
