// How long work is cut into stages, items and shards: version 1.
//
// Stored files name their work by these cuts, and shards of different releases must fit together.
// So nothing here reads a cost estimate, and nothing here is tuned: another cut needs another
// format version, with this one kept beside it.
#pragma once

#include <lightsout/minimal/least_weight.hpp>
#include <lightsout/puzzle/puzzle.hpp>
#include <lightsout/puzzle/size_range.hpp>
#include <lightsout/runs/detail/store/records.hpp>
#include <lightsout/runs/shard.hpp>

namespace lightsout::runs {

/// The rest of this shard's run that holds `number`, or else its next run.
///
/// The numbers are dealt in rounds, a run of them to each shard. Runs lengthen slowly, so that a
/// long sweep stores few records and still ends evenly, and each round starts at another shard, so
/// that no shard gets all the odd sizes.
Span next_run(const Shard& shard, std::uint64_t number);

/// Whether a range that the sieve may take is a stage of its own, and not done size by size.
bool is_sieved_whole(const SizeRange& sizes, Topology topology);

/// Cuts a long range of squares so that its first rows come soon. Each part repeats the counting
/// of those before it, which is under a hundredth of its own.
std::vector<SizeRange> cut_for_streaming(SizeRange sizes);

/// The size of the search for a grid's fewest presses, in nominal seconds: 0 where its nullity is
/// not quick to find.
double nominal_search_seconds(const Puzzle& puzzle, Search search);

/// Past this, shards and ranks divide one search among them.
inline constexpr double kSharedSearchSeconds = 0.1;

}  // namespace lightsout::runs
