// The plus rule's nullity by polynomials. docs/algorithms.md has the statements used here.
#pragma once

#include <lightsout/base/context.hpp>
#include <lightsout/puzzle/shape.hpp>

namespace lightsout::detail {

/// The nullity of the plus rule on a flat product of paths and rings.
std::uint64_t nullity_by_gcd(const Shape& shape, Topology topology, const Context& context);

/// The degree that sets the time and memory of `nullity_by_gcd`.
double gcd_degree_bound(const Shape& shape, Topology topology);

}  // namespace lightsout::detail
