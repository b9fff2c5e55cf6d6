#pragma once

#include <lightsout/worst/detail/bound_search.hpp>

namespace lightsout::detail {

/// Whether the proof holds for this component. It repeats each search by a plain recursion that
/// shares no code with IntervalSearch, on one thread, and is several times slower.
bool confirms_proof(const Component& component, const PeakProof& proof, const Context& context);

}  // namespace lightsout::detail
