#pragma once

#include "experiments/store/records.hpp"

namespace lightsout::cli {

/// One of K parts of any numbered work. The numbers are dealt in rounds, a run of them to each
/// shard. Runs lengthen slowly, so that a long sweep stores few records and still ends evenly, and
/// each round starts at another shard, so that no shard gets all the odd sizes.
///
/// Shards of different releases must fit together, so the dealing must not change.
struct Shard {
  /// "I/K", with I from 1. Throws InputError.
  static Shard parse(std::string_view text);
  std::string text() const;

  /// The rest of this shard's run that holds `number`, or else its next run.
  Span next_run(std::uint64_t number) const;

  std::uint64_t index;  ///< from 0
  std::uint64_t count;
};

}  // namespace lightsout::cli
