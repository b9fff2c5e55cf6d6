// One process's threads. An idle one takes the next task, so that unequal costs balance themselves.
#pragma once

#include <exception>

#include <lightsout/runs/detail/schedule/piece_table.hpp>
#include <lightsout/runs/detail/schedule/stage.hpp>
#include <lightsout/runs/detail/store/journal.hpp>
#include <lightsout/runs/detail/store/records.hpp>
#include <lightsout/runs/run.hpp>

namespace lightsout::runs {

struct Assignment {
  enum class Kind {
    rows,
    stored,   ///< it only loads its rows
    prepare,  ///< a stage's preparation, of no items
  };

  Position first;
  Task task;
  Kind kind = Kind::rows;
  /// Whether it must not go to another rank.
  bool on_writer = false;
  /// Whether this shard does only its part of the pieces, and leaves the rows to `merge`.
  bool divided = false;
  /// Its place in the order of writing.
  std::uint64_t number = 0;
  /// As in Rows.
  EarlyRows* early = nullptr;

  Position end() const { return {first.stage, first.item + task.items}; }
};

/// Walks the stages, leaving out what the table holds already and what falls to other shards.
class TaskOrder {
 public:
  /// Tasks are joint only if there are other ranks or shards to join.
  TaskOrder(const std::vector<Stage>& stages, const StoredWork& stored, std::optional<Shard> shard,
            bool has_ranks);

  /// Nothing at the end. After a preparation, it must not be called until that is done.
  std::optional<Assignment> next();

  /// Of the items left out since the last call.
  double take_passed_weight();
  /// Complete once `next` has given nothing.
  const Outline& outline() const { return outline_; }

 private:
  std::optional<Assignment> next_in(const Stage& stage);
  bool pass_to(const Stage& stage, std::uint64_t end);
  void pass_finished(const Stage& stage, std::uint64_t end, const std::string& stream);
  std::uint64_t next_for_shard(const Stage& stage, std::uint64_t& end) const;

  const std::vector<Stage>& stages_;
  const StoredWork& stored_;
  std::optional<Shard> shard_;
  bool has_ranks_;
  Position at_;
  bool prepared_ = false;
  double passed_weight_ = 0;
  Outline outline_;
};

struct Finished {
  Rows rows;
  std::exception_ptr failure;
};

/// Any thread may call it.
class TaskQueue {
 public:
  virtual ~TaskQueue() = default;

  /// Nothing at the end, or if the next task must run alone and `idle` is false.
  virtual std::optional<Assignment> take(bool idle) noexcept = 0;
  virtual void deliver(const Assignment& assignment, Finished finished) noexcept = 0;
  /// Adds to the weight done, and returns whether to go on.
  virtual bool credit(double weight) = 0;

  /// For a task with no other beside it; see Rows::sink.
  std::function<void(std::string_view)> sink;
  PieceExchange exchange;
};

/// Returns when the queue has no more.
void run_workers(TaskQueue& queue, const RunOptions& run);

}  // namespace lightsout::runs
