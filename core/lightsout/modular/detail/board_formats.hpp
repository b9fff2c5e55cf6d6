// The readers behind BoardReader. The input must outlive its source.
#pragma once

#include <lightsout/modular/board_reader.hpp>
#include <lightsout/modular/detail/number_grid.hpp>

namespace lightsout::modular {

using ProblemSource = std::function<std::optional<Problem>()>;

/// Gives each block the size that the options know of: a flat one its rows, a solid its layers, and
/// a polygon its holes.
ProblemSource text_source(Input& input, Residue modulus, const ReadOptions& options,
                          bool is_field = false);
ProblemSource table_source(Input& input, Residue modulus, const ReadOptions& options);
ProblemSource object_source(Input& input, Residue modulus, const ReadOptions& options);

}  // namespace lightsout::modular
