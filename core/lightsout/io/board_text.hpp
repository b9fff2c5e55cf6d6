#pragma once

#include <string>

#include <lightsout/puzzle/layout.hpp>

namespace lightsout {

/// Appends a row of a board, in 0 and 1, with '_' for a hole.
void append_row(std::string& text, const Layout& layout, const Board& board, std::size_t row);

/// The rows of a board, with `separator` between them.
std::string to_text(const Layout& layout, const Board& board, std::string_view separator = "/");

}  // namespace lightsout
