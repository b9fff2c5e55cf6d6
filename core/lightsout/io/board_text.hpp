#pragma once

#include <string>

#include <lightsout/puzzle/layout.hpp>

namespace lightsout {

/// Appends a row of a board, in 0 and 1, with '_' for a hole.
void append_row(std::string& text, const Layout& layout, const Board& board, std::size_t row);

/// The rows of a board, with `separator` between them.
std::string to_text(const Layout& layout, const Board& board, std::string_view separator = "/");

/// The lines of a triangle, a hexagon or an unfolded toy, in the symbols for off and on.
/// ProblemReader reads them back, given the figure. Throws InputError for a rectangle.
std::string to_net_text(const Layout& layout, const Board& board, std::string_view off = "0",
                        std::string_view on = "1");

}  // namespace lightsout
