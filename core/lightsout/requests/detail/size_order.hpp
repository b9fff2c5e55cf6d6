// Sizes as the terms of a sequence: what names each, and whether one list starts another.
#pragma once

#include <vector>

#include <lightsout/minimal/least_weight.hpp>
#include <lightsout/puzzle/puzzle.hpp>
#include <lightsout/requests/detail/request.hpp>

namespace lightsout::requests {

/// Whether a table of these sizes has the column layers; and the column n.
bool has_solids(const std::vector<SizeRange>& sizes);
bool has_formula(const std::vector<SizeRange>& sizes);

/// What a b-file calls a size: the one side that tells the sizes apart, or else its term.
class BfileIndex {
 public:
  /// Throws InputError if there is no such thing.
  explicit BfileIndex(const std::vector<SizeRange>& sizes);

  std::uint64_t of(const Shape& shape, std::uint64_t term) const {
    return side_ != nullptr ? shape.*side_ : term;
  }
  std::uint64_t at(const SizeRange& range, std::uint64_t index) const {
    return of(range.at(index), range.term_at(index));
  }

 private:
  std::uint64_t Shape::*side_ = nullptr;
};

/// If the indices of a b-file of these would not rise by one: why, and what would mend that.
std::optional<std::string> gaps_in_bfile(const std::vector<SizeRange>& sizes,
                                         const Settings& settings);

/// How many sizes these are. Throws InputError unless the longer sweep starts with those, and
/// names them in the same way.
std::uint64_t sizes_in_common(const std::vector<SizeRange>& old_sizes, const Settings& longer);

// How sweeps are cut into stages and shared searches: version 1. Stored files name their work by
// these cuts, so nothing here reads a cost estimate, and nothing here is tuned.

/// Past 2^32, a range of squares with no more sizes than this is done size by size.
inline constexpr std::uint64_t kMostFarSizes = 10'000'000;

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

}  // namespace lightsout::requests
