// Boards mod K as text and as images. BoardReader reads the text back.
#pragma once

#include <lightsout/io/table.hpp>
#include <lightsout/modular/board.hpp>

namespace lightsout::modular {

/// The rows, with `separator` between them. A cell is a digit, or above 10 states a number after a
/// space; a hole is '_'.
std::string to_text(const Layout& layout, const Board& board, Residue modulus,
                    std::string_view separator = "/");

/// The same for the top row alone, of a board without holes.
std::string top_row_text(const Board& board, Residue modulus);

/// As a field of a table: in JSON a list of rows, and otherwise the rows joined by '/'.
Value to_value(const Layout& layout, const Board& board, Residue modulus, Format format);

/// Lines for a person to read, in which a triangle or a hexagon has its shape. With `in_colour`,
/// each state has the colour of an image, in a terminal's escape codes.
std::string to_lines(const Layout& layout, const Board& board, Residue modulus,
                     bool in_colour = false);

/// One sheet of boards, all of this layout, with a colour for each state. Past 250 states,
/// neighbouring ones share a colour. Throws InputError if there is no cell to draw.
void write_png(const Layout& layout, std::span<const Board> boards, Residue modulus,
               const BoardStyle& style, const ByteSink& sink);

/// Numbered boards of one layout, as `lightsout generate` writes them. Throws InputError unless the
/// format is text, CSV, JSON or PNG.
void write_boards(const Layout& layout, std::span<const Board> boards, Residue modulus,
                  Format format, const ByteSink& sink);

}  // namespace lightsout::modular
