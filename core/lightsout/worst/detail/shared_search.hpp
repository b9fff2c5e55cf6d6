#pragma once

#include <lightsout/worst/detail/interval_search.hpp>

namespace lightsout::detail {

/// An IntervalSearch that gives up past about this much work. A long one goes in pieces, on the
/// context's threads and through its checkpoint; the outcome is that of taking them in order.
SearchOutcome search_in_pieces(const CappedTypes& problem, Work budget, const Context& context);

/// Names a job by what it is given, so that a checkpoint never takes one job for another.
std::string job_name(std::string_view kind, const TypeCounts& set, std::span<const int> more,
                     Work budget);

}  // namespace lightsout::detail
