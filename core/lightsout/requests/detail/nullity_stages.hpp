// The nullity's rows. A range is sieved as a whole where that pays, and otherwise goes size by
// size.
#pragma once

#include <optional>

#include <lightsout/nullity/sieve.hpp>
#include <lightsout/requests/detail/job.hpp>
#include <lightsout/requests/detail/sink.hpp>
#include <lightsout/runs/detail/schedule/stage.hpp>

namespace lightsout::requests {

// A range of sizes that the sieve does as a whole.

enum class Keep {
  all,
  singular,
  primitive,  ///< see `primitive_squares`
};

/// A puzzle's nullity, or nothing if its row is not kept.
using RowValue = std::optional<std::uint64_t>;

/// Its tasks refer to it, and must come after the one from `build`.
class SievedRange {
 public:
  SievedRange(const SizeRange& sizes, Topology topology, Keep keep, SievePrime prime = {})
      : sizes_(sizes), topology_(topology), keep_(keep), prime_(std::move(prime)) {}

  static double bytes_for(const SizeRange& sizes, std::uint64_t prime);

  /// The task does nothing the second time. Throws LimitError if it cannot fit in memory.
  runs::Task build(const RunOptions& run);
  /// `with_rank` adds the lights, the buttons and the rank.
  runs::Stage rows(const Sink& sink, bool with_rank = false) const;

  RowValue at(const Shape& shape) const;
  /// The indices that have a row, where only primitive ones are kept; otherwise none.
  std::vector<std::uint64_t> primitive_indices() const;

 private:
  std::string description() const;
  SizeRange sizes_;
  Topology topology_;
  Keep keep_;
  SievePrime prime_;
  bool attempted_ = false;
  std::optional<NullityTable> table_;
  std::vector<SingularSquare> primitives_;
};

Keep keep_of(const Settings& settings);

/// Nothing if the puzzle's row is not kept.
std::optional<Nullity> kept_nullity(Puzzle&& puzzle, Keep keep, const Options& options,
                                    const Request& request, const Context& context);

/// For a table of sizes whose only number is the nullity; with the stages that check a sample.
Work nullity_stages(const ItemJob& job);

}  // namespace lightsout::requests
