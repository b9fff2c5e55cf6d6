// Where a sweep's rows go, and what is kept so that it can be resumed.
#pragma once

#include <memory>

#include <lightsout/runs/detail/store/journal.hpp>
#include <lightsout/runs/detail/store/output_file.hpp>
#include <lightsout/runs/detail/store/provenance.hpp>

namespace lightsout::runs {

/// Finished work that is not in the output yet.
struct Unsaved {
  std::vector<PieceReport> pieces;
  /// Those that wait for earlier ones.
  std::vector<Block> blocks;
};

/// How a run ended.
struct RunEnd {
  Status code = Status::done;
  /// Nothing unless the sweep came to its end.
  std::optional<Outline> outline;
  std::vector<std::uint64_t> items_by_rank;
  std::vector<std::uint64_t> pieces_by_rank;
};

/// Failures throw OutputError. `save` may be called beside any other call.
class Destination {
 public:
  enum class BlockState {
    fresh,
    saved,   ///< it has been through `save`, or came from `stored_work`
    broken,  ///< a failure ended it early, so its items are not done
    part,    ///< only some text of a block that is still being made; the next call has more of it
  };

  virtual ~Destination() = default;

  /// Whether there is any use in calling `save`.
  virtual bool keeps_work() const { return false; }
  /// Called once.
  virtual StoredWork stored_work() { return {}; }
  /// Set where a long row may go out in parts.
  virtual std::function<void(std::string_view)> sink() { return {}; }
  /// Whether `write` takes a block in parts, of whole rows.
  virtual bool takes_parts() const { return false; }
  /// Whether it has no use for further blocks.
  virtual bool is_closed() const { return false; }

  /// Blocks come in order.
  virtual void write(const Block& block, BlockState state) = 0;
  virtual void save(const Unsaved& /*work*/) {}
  virtual void end(const RunEnd& ending) = 0;
};

/// Just the rows, with no file beside them.
std::unique_ptr<Destination> plain_destination(OutputFile& output);

/// Rows that stay values, many to a call.
std::unique_ptr<Destination> value_destination(std::function<void(const ValueList&)> visit);

struct StoreRequest {
  Identity identity;
  /// This run last.
  std::vector<RunSummary> runs;
  std::string header;
  bool resume = false;
  std::string time_limit = {};
  /// Whether resuming only checks whose the table is, since all its rows are at hand.
  bool starts_over = false;
  /// Given a finished table that differs in its sizes alone, and its end: where this sweep goes on
  /// from there. Throws InputError if it does not start with them.
  std::function<Position(const Identity&, Position)> extends = {};
  /// Given the finished replacement of a file, and its provenance: what would be lost with that
  /// file, if anything.
  std::optional<std::string> (*find_loss)(const OutputFile&, const Provenance&) = nullptr;
  /// The second passes over how the results were sought.
  Comparison compare_bytes = difference;
  Comparison compare_results = difference;
};

/// A regular file, with its provenance and a checkpoint. Throws InputError if it cannot be resumed.
std::unique_ptr<Destination> table_destination(OutputFile& output, const StoreRequest& request);

/// A shard, which is its own checkpoint; a regular file also gets a provenance.
std::unique_ptr<Destination> shard_destination(OutputFile& output, const StoreRequest& request);

/// All the shards of one sweep.
struct ShardSet {
  /// Throws InputError if a shard is missing, repeated, unfinished, damaged or of another sweep.
  /// The files beside a named shard are passed over, since a pattern such as part* matches them.
  static ShardSet read(const std::vector<std::string>& paths, Comparison compare);

  /// Without the shard's number.
  Identity identity;
  StoredWork work;
  /// With the runs of all the shards, and the longest of their time limits.
  ShardEnd end;
};

}  // namespace lightsout::runs
