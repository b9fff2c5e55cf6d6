#pragma once

#include <span>

#include <lightsout/io/format.hpp>
#include <lightsout/io/images.hpp>

namespace lightsout {

/// Writes numbered boards of one layout, as `lightsout generate` does and as ProblemReader reads
/// them. Throws InputError for a b-file.
void write_boards(const Layout& layout, std::span<const Board> boards, Format format,
                  const ByteSink& sink);

}  // namespace lightsout
