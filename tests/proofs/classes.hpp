// Symmetries, which make most cases the same as another. Hashes only suggest a symmetry: it is then
// confirmed entry by entry.
#pragma once

#include "tests/proofs/outer_search.hpp"

namespace lightsout::proof {

/// The survivors' numbers. In one class, their offsets differ only by a change of basis that keeps
/// the inner types' counts, and by adding a quiet pattern.
std::vector<std::vector<std::size_t>> classes_of(const detail::TypeCounts& inner,
                                                 const std::vector<Survivor>& survivors);

/// The starts are balances of the first few outer types. It leaves out each that a quiet pattern
/// and a symmetry of all the types take to an earlier one.
std::vector<detail::Balances> one_of_each_orbit(const detail::TypeCounts& inner,
                                                const detail::TypeCounts& outer,
                                                const std::vector<detail::Balances>& starts);

}  // namespace lightsout::proof
