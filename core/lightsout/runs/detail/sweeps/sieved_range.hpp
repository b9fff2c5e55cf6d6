// A range of sizes that the sieve does as a whole.
#pragma once

#include <lightsout/nullity/sieve.hpp>
#include <lightsout/runs/detail/sweeps/question.hpp>

namespace lightsout::runs {

/// A puzzle's nullity, or nothing if its row is not kept.
using RowValue = std::optional<std::uint64_t>;

/// Its tasks refer to it, and must come after the one from `build`.
class SievedRange {
 public:
  SievedRange(const SizeRange& sizes, Topology topology, NullityQuestion::Keep keep)
      : sizes_(sizes), topology_(topology), keep_(keep) {}

  /// The task does nothing the second time. Throws LimitError if it cannot fit in memory.
  Task build(const RunOptions& run);
  Stage rows(const RowWriter& table) const;

  RowValue at(const Shape& shape) const;
  /// The indices that have a row, where only primitive ones are kept; otherwise none.
  std::vector<std::uint64_t> primitive_indices() const;

 private:
  std::string description() const;
  SizeRange sizes_;
  Topology topology_;
  NullityQuestion::Keep keep_;
  bool attempted_ = false;
  std::optional<NullityTable> table_;
  std::vector<SingularSquare> primitives_;
};

}  // namespace lightsout::runs
