// The process that writes. Work flows one way through it:
//
//   stages -> TaskOrder -> this process's workers, or another rank -> OrderedWriter -> Destination
//
// Beside that, the tasks of a long job claim and report its pieces in the PieceTable.
#pragma once

#include <lightsout/runs/detail/schedule/ordered_writer.hpp>
#include <lightsout/runs/detail/schedule/workers.hpp>

namespace lightsout::runs {

/// An assignment for another rank, which makes the tasks from its own copy of the stages.
struct WorkOrder {
  enum class Kind {
    wait,     ///< nothing now
    rows,     ///< run the items, and send their block
    join,     ///< take part in the item's pieces
    prepare,  ///< take part in the stage's preparation
    leave,
  };

  Kind kind = Kind::wait;
  Position first = {};
  std::uint64_t items = 0;
  bool alone = false;
  bool divided = false;
  std::uint64_t number = 0;
};

class Scheduler : public TaskQueue {
 public:
  Scheduler(const std::vector<Stage>& stages, Destination& destination, StoredWork stored,
            std::optional<Shard> shard, int ranks, const RunOptions& run);

  /// Works until the sweep is done, or throws its failure.
  Status run();
  /// Hands the destination all that is finished and unsaved. Any thread may call it.
  void save();
  /// Stops the sweep from any thread.
  void fail(std::exception_ptr failure) { writer_.fail(std::move(failure)); }
  RunEnd ending(Status code, bool complete);

  /// For other ranks. It never waits.
  WorkOrder order_for(int rank);
  void receive(int rank, std::uint64_t number, Finished finished);
  PieceTable& pieces() { return pieces_; }

 private:
  std::optional<Assignment> take(bool idle) noexcept override;
  void deliver(const Assignment& assignment, Finished finished) noexcept override;
  bool credit(double weight) override;

  const Assignment* peek();
  Assignment pop();
  void collect(const Assignment& assignment, Finished finished, int rank);

  const RunOptions& run_;
  Destination& destination_;
  StoredWork stored_;
  PieceTable pieces_;
  OrderedWriter writer_;
  std::optional<double> total_weight_;
  bool writes_early_;
  std::atomic<double> done_weight_ = 0;
  std::atomic<double> passed_weight_ = 0;  // Of items that other runs do.
  std::atomic<bool> failing_ = false;      // A task threw, so later ones need not start.
  std::vector<std::atomic<std::uint64_t>> items_by_rank_;

  // A stage may wait for its input, and finished rows must not wait with it: so the writer has
  // a lock of its own.
  std::mutex fetching_;
  TaskOrder order_;
  std::optional<Assignment> held_;
  bool exhausted_ = false;
  std::uint64_t handed_out_ = 0;
  std::optional<WorkOrder> joint_;  // While it is set, the schedule stands still.
  std::vector<bool> has_joined_;
  std::map<std::uint64_t, Assignment> with_ranks_;
  bool finished_ = false;
};

}  // namespace lightsout::runs
