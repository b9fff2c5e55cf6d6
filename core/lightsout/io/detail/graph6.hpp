// Brendan McKay's graph6 and sparse6: six bits to a character, high bit first, offset by 63.
#pragma once

#include <lightsout/base/context.hpp>
#include <lightsout/io/input.hpp>
#include <lightsout/puzzle/graph.hpp>

namespace lightsout::detail {

/// Decodes the line that starts with `first`, which stands `indent` characters into it.
Graph read_graph6_line(Input& input, Input::Piece first, std::size_t indent, std::string* text,
                       const Context& context);

/// Whether a trimmed line, or the first 64 KiB or more of it, has the symbols and the length of one
/// of nauty's formats.
bool is_graph6_line(std::string_view line);

}  // namespace lightsout::detail
