// A range of sizes that the sieve does as a whole.
#pragma once

#include <lightsout/nullity/sieve.hpp>

#include "experiments/nullity/query.hpp"
#include "experiments/sweep/size_sweep.hpp"

namespace lightsout::cli {

/// Its tasks refer to it, and must come after the one from `build`.
class SievedRange {
 public:
  SievedRange(const SizeRange& sizes, Topology topology, NullityQuery::Filter filter)
      : sizes_(sizes), topology_(topology), filter_(filter) {}

  /// The task does nothing the second time. Throws LimitError if it cannot fit in memory.
  Task build(const Resources& resources);
  Stage rows(const SizeTable& table) const;

  RowValue at(std::uint64_t index) const;
  /// The indices that have a row, under the primitive filter; otherwise none.
  std::vector<std::uint64_t> primitive_indices() const;

 private:
  std::string description() const;
  SizeRange sizes_;
  Topology topology_;
  NullityQuery::Filter filter_;
  bool attempted_ = false;
  std::optional<NullityTable> table_;
  std::vector<SingularSquare> primitives_;
};

/// Cuts a long range of squares so that its first rows come soon. Each part repeats the counting
/// of those before it, which is under a hundredth of its own.
std::vector<SizeRange> cut_for_streaming(SizeRange sizes);

}  // namespace lightsout::cli
