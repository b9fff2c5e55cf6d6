#pragma once

#include <lightsout/minimal/least_weight.hpp>
#include <lightsout/puzzle/layout.hpp>

namespace lightsout::detail {

/// A rough time for `row_col_minimum` on one thread; infinite where it attempts no proof.
double row_col_seconds(const Shape& shape);

/// Whether both sides are odd and these presses change every light, which needs no search.
bool row_col_is_settled(const Board& solution);

/// The lightest solutions under the row-col rule that have the effect of this one.
Minimum row_col_minimum(const Layout& layout, const Board& solution, std::size_t keep,
                        const Context& context);

}  // namespace lightsout::detail
