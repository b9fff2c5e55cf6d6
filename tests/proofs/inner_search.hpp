// The second half of the proof: an IntervalSearch of the inner types, in a basis that suits the
// offsets.
#pragma once

#include <lightsout/worst/detail/interval_search.hpp>

#include "tests/proofs/outer_search.hpp"

namespace lightsout::proof {

/// Whether any balances keep each score plus its offset within the cap. Each round takes about
/// three times as long as the last, and the first a few milliseconds.
detail::SearchOutcome::Kind search_inner(const detail::TypeCounts& inner, const Offsets& offsets,
                                         int cap, unsigned rounds);

}  // namespace lightsout::proof
