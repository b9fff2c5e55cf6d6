// Brendan McKay's graph6 and sparse6: six bits to a character, high bit first, offset by 63.
#pragma once

#include <lightsout/base/context.hpp>
#include <lightsout/io/input.hpp>
#include <lightsout/puzzle/graph.hpp>

namespace lightsout::detail {

/// Decodes the line that starts with `first`, which stands `indent` characters into it.
Graph read_graph6_line(Input& input, Input::Piece first, std::size_t indent, std::string* text,
                       const Context& context);

}  // namespace lightsout::detail
