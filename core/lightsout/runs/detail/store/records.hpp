// What a sweep stores, and what its ranks tell each other. docs/stored-files.md has the format.
#pragma once

#include <compare>
#include <map>
#include <optional>
#include <variant>

#include <lightsout/runs/detail/store/rows.hpp>

namespace lightsout::runs {

/// Of checkpoints, shards and provenance files.
inline constexpr int kStoreVersion = 1;

/// From `first` up to, but not including, `end`.
struct Span {
  std::uint64_t first = 0;
  std::uint64_t end = 0;

  std::uint64_t size() const { return end - first; }
};

/// A sweep is a list of stages, and a stage a list of items: sizes or graphs. The numbering depends
/// on the Sweep alone, by the rules of cutting.hpp.
struct Position {
  std::uint64_t stage = 0;
  std::uint64_t item = 0;

  // NOLINTNEXTLINE(modernize-use-nullptr): it takes the comparison with 0 for a pointer's
  auto operator<=>(const Position&) const = default;
};

/// The rows of consecutive items.
struct Block {
  Position first;
  std::uint64_t items = 0;
  /// Where the items come from a pipe, its checksum through the last of them.
  std::string stream;
  Rows rows;

  Position end() const { return {first.stage, first.item + items}; }
};

/// The table holds the rows of all items before `next` in its first `bytes`.
struct Mark {
  Position next;
  std::string stream;
  std::uint64_t bytes = 0;
  std::string checksum;
  /// The last line of those bytes, unless it is long.
  std::string last_line;
  Status code = Status::done;
  MethodSet methods;
};

struct Finding {
  std::uint64_t piece = 0;
  /// From `pack_numbers`.
  std::string numbers;
};

/// Finished pieces of one job.
struct PieceReport {
  std::string job;
  std::uint64_t count = 0;
  /// The job is of no use once the rows before this are written.
  Position needed_until;
  std::vector<Span> done;
  /// Of the pieces in `done` that have any.
  std::vector<Finding> findings;
};

struct Setting {
  std::string value;
  /// If the value names a file, its checksum, or kStreamChecksum for a pipe.
  std::string checksum;
};

inline constexpr std::string_view kStreamChecksum = "stream";

/// All that decides a sweep's bytes.
struct Identity {
  std::string command;
  /// The options by name, and "sizes".
  std::map<std::string, Setting> settings;
};

/// One start of the program.
struct RunSummary {
  std::string command;
  std::string program_version;
  std::string instruction_set;
  std::string started;
  int threads = 0;
  /// What each rank computed, leaving out what was stored; empty until the run ends.
  std::vector<std::uint64_t> items_by_rank;
  std::vector<std::uint64_t> pieces_by_rank;
};

/// What a finished shard saw of the whole sweep.
struct Outline {
  std::vector<std::uint64_t> items_by_stage;
  std::string stream;
  /// Whether some rows are left for `merge` to make from pieces.
  bool defers = false;
};

/// The last record of a finished shard.
struct ShardEnd {
  /// How many records stand before it.
  std::uint64_t records = 0;
  Outline outline;
  std::string header;
  std::string time_limit;
  std::vector<RunSummary> runs;
};

/// A line of a checkpoint or a shard. The first is the Identity.
using JournalRecord = std::variant<Identity, Block, Mark, PieceReport, ShardEnd>;

/// One line of JSON.
std::string encode(const JournalRecord& record);
/// Nothing if the text is no record.
std::optional<JournalRecord> decode_record(std::string_view text);

}  // namespace lightsout::runs
