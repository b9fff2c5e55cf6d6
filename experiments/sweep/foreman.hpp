// The process that writes: it hands out the schedule to its own threads and to other ranks.
#pragma once

#include "experiments/output/status.hpp"
#include "experiments/sweep/collector.hpp"
#include "experiments/sweep/crew.hpp"

namespace lightsout::cli {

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

class Foreman : public Dispatcher {
 public:
  Foreman(const std::vector<Stage>& stages, Destination& destination, StoredWork stored,
          std::optional<Shard> shard, int ranks, const Resources& resources);

  /// Works until the sweep is done, or throws its failure.
  ExitCode run();
  /// Hands the destination all that is finished and unsaved. Any thread may call it.
  void save();
  /// Stops the sweep from any thread.
  void fail(std::exception_ptr failure) { collector_.fail(std::move(failure)); }
  Ending ending(ExitCode code, bool complete);

  /// For other ranks. It never waits.
  WorkOrder order_for(int rank);
  void receive(int rank, std::uint64_t number, Finished finished);
  Blackboard& blackboard() { return blackboard_; }

 private:
  std::optional<Assignment> take(bool idle) noexcept override;
  void deliver(const Assignment& assignment, Finished finished) noexcept override;
  bool credit(double weight) override;

  const Assignment* peek();
  Assignment pop();
  void collect(const Assignment& assignment, Finished finished, int rank);

  const Resources& resources_;
  Destination& destination_;
  StoredWork stored_;
  Blackboard blackboard_;
  Collector collector_;
  Progress progress_;
  std::optional<double> total_weight_;
  std::atomic<double> done_weight_ = 0;
  std::atomic<double> passed_weight_ = 0;  // Of items that other runs do.
  std::atomic<bool> failing_ = false;      // A task threw, so later ones need not start.
  std::vector<std::atomic<std::uint64_t>> items_by_rank_;

  // A stage may wait for its input, and finished rows must not wait with it: so the collector has
  // a lock of its own.
  std::mutex fetching_;
  Schedule schedule_;
  std::optional<Assignment> held_;
  bool exhausted_ = false;
  std::uint64_t handed_out_ = 0;
  std::optional<WorkOrder> joint_;  // While it is set, the schedule stands still.
  std::vector<bool> has_joined_;
  std::map<std::uint64_t, Assignment> with_ranks_;
  bool finished_ = false;
};

}  // namespace lightsout::cli
