// Looks for balances with a low peak. All its arithmetic is in integers, so that it takes the same
// steps on every machine.
#pragma once

#include <lightsout/base/detail/poller.hpp>
#include <lightsout/base/detail/random.hpp>
#include <lightsout/worst/detail/types.hpp>

namespace lightsout::detail {

/// The transform of the balances: the score of each vector of the coset.
std::vector<int> scores_of(const TypeCounts& set, const Balances& balances);

/// The balances of the vector that is this one plus the basis rows that `picks` names.
Balances translated(const TypeCounts& set, Balances balances, Word picks);

/// Those of the lightest vector of the same coset. Their sum is the peak.
Balances at_peak(const TypeCounts& set, const Balances& balances);

/// For one transform, and for one step of the search.
inline Work transform_work(const TypeCounts& set) {
  return (Work{set.dimension + 6} << set.dimension) / 4 + 4 * set.size() + 50;
}

/// A tabu search. Each step changes the one balance that most lowers a soft maximum of the scores,
/// and a second transform rates all such changes at once. `offsets` are added to the scores, and
/// `spread` is about their standard deviation. Returns the best balances that it met.
Balances lower_peak(const TypeCounts& set, Balances balances, std::span<const int> offsets,
                    int spread, std::uint64_t steps, Random& random, Poller& poller);

}  // namespace lightsout::detail
