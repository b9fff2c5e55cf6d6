#pragma once

#include <lightsout/runs/detail/store/journal.hpp>

namespace lightsout::runs {

/// All the shards of one sweep.
struct ShardSet {
  /// Throws InputError if a shard is missing, repeated, unfinished, damaged or of another sweep.
  /// The files beside a named shard are passed over, since a pattern such as part* matches them.
  static ShardSet read(const std::vector<std::string>& paths);

  /// Without the shard's number.
  Identity identity;
  StoredWork work;
  /// With the runs of all the shards, and the longest of their time limits.
  ShardEnd end;
};

}  // namespace lightsout::runs
