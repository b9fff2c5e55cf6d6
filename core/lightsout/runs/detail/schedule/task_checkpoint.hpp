// How the library's jobs reach the table of pieces.
#pragma once

#include <lightsout/base/detail/pieces.hpp>
#include <lightsout/runs/detail/schedule/piece_table.hpp>

namespace lightsout::runs {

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
  void complete(const detail::PieceJob& job, const Context& context) override;

 private:
  const PieceExchange& exchange_;
  Position needed_until_;
  bool divided_;
};

}  // namespace lightsout::runs
