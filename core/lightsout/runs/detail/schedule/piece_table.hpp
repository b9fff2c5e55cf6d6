// The state of every job that is in pieces. Any thread of any rank that comes to a job claims some
// pieces here, reports them, and reads what the others found. Nobody waits for a piece that is not
// being worked on, so ranks need not stay in step, or even come to the same jobs.
#pragma once

#include <memory>
#include <mutex>

#include <lightsout/base/detail/pieces.hpp>
#include <lightsout/runs/detail/store/records.hpp>

namespace lightsout::runs {

struct PieceRequest {
  /// Names the job, and gives what is done of the last grant.
  PieceReport report;
  /// The rest of that grant.
  Span returned;
  std::uint64_t wanted = 0;
  /// How many of the job's findings the process has read.
  std::uint64_t findings_read = 0;
  /// Whether only this shard's pieces are to be done.
  bool divided = false;
  /// Whether the job's pieces are to be saved, and not only shared.
  bool kept = true;
};

struct PieceGrant {
  enum class State {
    open,
    complete,
    shard_complete,  ///< the other pieces fall to other shards
    abandoned,       ///< the rows that it was for are written
  };

  State state = State::open;
  /// Empty if others hold all that are left.
  Span pieces;
  std::vector<std::string> new_findings;
  /// Whether any piece is done.
  bool begun = false;
};

/// Any thread may call it.
class PieceTable {
 public:
  /// `stored` has what was done before. News is gathered only if it will be taken.
  PieceTable(std::vector<PieceReport> stored, std::optional<Shard> shard, bool gathers_news);
  ~PieceTable();

  PieceGrant exchange(PieceRequest request, int rank);

  bool is_empty() const { return jobs_.empty(); }

  /// The pieces finished since the last call.
  std::vector<PieceReport> take_news();
  /// Drops the jobs that are of no use once the rows before `written` are.
  void forget_before(Position written);

  /// How many pieces each rank has reported, for the first ranks that have.
  std::vector<std::uint64_t> pieces_by_rank() const;

 private:
  class Job;

  Job& job_of(const PieceReport& report);

  std::optional<Shard> shard_;
  bool gathers_news_;
  mutable std::mutex using_;
  std::map<std::pair<std::string, std::uint64_t>, std::unique_ptr<Job>> jobs_;
  std::vector<PieceReport> news_of_forgotten_;
  Position written_;
  std::vector<std::uint64_t> pieces_by_rank_;
};

// How the library's jobs reach the table of pieces.

/// Ends a task once its shard's pieces are done. It is no Error, so that no task catches it.
struct LeftToMerge : std::exception {};

/// For a job that may be needed again on resuming, until the sweep ends.
inline constexpr Position kUntilTheEnd = {std::uint64_t{1} << 62, 0};

struct PieceExchange {
  /// Empty unless pieces are kept or shared.
  std::function<PieceGrant(PieceRequest)> ask;
  bool among_ranks = false;
  /// The ranks, times the shards.
  double processes = 1;
};

/// For one task.
class TaskCheckpoint : public Checkpoint {
 public:
  TaskCheckpoint(const PieceExchange& exchange, Position needed_until, bool divided)
      : exchange_(exchange), needed_until_(needed_until), divided_(divided) {}

  bool is_shared() const override { return exchange_.among_ranks; }
  double processes() const override { return exchange_.processes; }
  bool has_begun(const std::string& job, std::uint64_t pieces) override;
  void complete(const detail::PieceJob& job, const Context& context) override;

 private:
  const PieceExchange& exchange_;
  Position needed_until_;
  bool divided_;
};

}  // namespace lightsout::runs
