#include <system_error>
#include <utility>

#include <lightsout/base/wording.hpp>
#include <lightsout/runs/detail/schedule/periodic_saver.hpp>
#include <lightsout/runs/detail/schedule/scheduler.hpp>

namespace lightsout::runs {
namespace {

// Nothing for a stream.
std::optional<double> total_weight_of(const std::vector<Stage>& stages) {
  double total = 0;
  for (const Stage& stage : stages) {
    if (stage.items == Stage::kStream) return std::nullopt;
    total += stage.seconds + (stage.prepare ? stage.prepare->weight : 0);
  }
  return total;
}

}  // namespace

Scheduler::Scheduler(const std::vector<Stage>& stages, Destination& destination, StoredWork stored,
                     std::optional<Shard> shard, int ranks, const RunOptions& run)
    : run_(run),
      destination_(destination),
      stored_(std::move(stored)),
      pieces_(std::exchange(stored_.pieces, {}), shard, destination.keeps_work()),
      writer_(destination, run, stored_.start.code,
              [this](Position written) { pieces_.forget_before(written); }),
      total_weight_(total_weight_of(stages)),
      writes_early_(destination.takes_parts() && (stages.size() != 1 || stages[0].items > 1)),
      items_by_rank_(ranks),
      order_(stages, stored_, shard, ranks > 1),
      has_joined_(ranks) {
  if (auto write = ranks == 1 ? destination.sink() : nullptr) {
    sink = [this, write = std::move(write)](std::string_view text) {
      writer_.write_early_rows();
      write(text);
    };
  }
  if (ranks > 1 || destination.keeps_work() || !pieces_.is_empty()) {
    exchange = {[this](PieceRequest request) { return pieces_.exchange(std::move(request), 0); },
                ranks > 1, ranks * static_cast<double>(shard ? shard->count : 1)};
  }
}

Status Scheduler::run() {
  constexpr double kLongestWaitOfRow = 0.25;
  std::optional<PeriodicSaver> early_writer;
  try {
    if (writes_early_)
      early_writer.emplace(kLongestWaitOfRow, [this] { writer_.write_early_rows(); });
  } catch (const std::system_error&) {
    // A run that is allowed no further thread is better late than refused.
    writes_early_ = false;
  }
  run_workers(*this, run_);
  std::unique_lock lock(fetching_);
  const std::uint64_t count = handed_out_;
  finished_ = true;
  lock.unlock();
  return writer_.wait_for(count);
}

// The pieces are taken first: any that were dropped before belong to rows that are written by now.
void Scheduler::save() {
  Unsaved work{pieces_.take_news(), {}};
  work.blocks = writer_.take_unsaved();
  destination_.save(work);
}

RunEnd Scheduler::ending(Status code, bool complete) {
  RunEnd ending{code, {}, {items_by_rank_.begin(), items_by_rank_.end()}, pieces_.pieces_by_rank()};
  ending.pieces_by_rank.resize(items_by_rank_.size());
  if (complete) ending.outline = order_.outline();
  return ending;
}

// Needs the lock.
const Assignment* Scheduler::peek() {
  if (failing_ || writer_.stopped() || (writer_.closed() && !joint_)) return nullptr;
  if (held_ || exhausted_ || joint_) return held_ ? &*held_ : nullptr;
  try {
    held_ = order_.next();
  } catch (...) {
    writer_.add(handed_out_++, {{}, std::current_exception()});
  }
  passed_weight_ += order_.take_passed_weight();
  exhausted_ = !held_;
  if (held_ && held_->task.joint) {
    const bool prepare = held_->kind == Assignment::Kind::prepare;
    joint_ = {prepare ? WorkOrder::Kind::prepare : WorkOrder::Kind::join, held_->first,
              held_->task.items, true, held_->divided};
    has_joined_.assign(has_joined_.size(), false);
  }
  return held_ ? &*held_ : nullptr;
}

Assignment Scheduler::pop() {
  held_->number = handed_out_++;
  return *std::exchange(held_, std::nullopt);
}

std::optional<Assignment> Scheduler::take(bool idle) noexcept {
  writer_.wait_for_room();
  std::unique_lock lock(fetching_);
  const Assignment* next = peek();
  if (next == nullptr || (next->task.alone && !idle)) return std::nullopt;
  Assignment assignment = pop();
  lock.unlock();
  if (writes_early_) assignment.early = writer_.expect(assignment.number);
  return assignment;
}

void Scheduler::deliver(const Assignment& assignment, Finished finished) noexcept {
  collect(assignment, std::move(finished), 0);
  if (!assignment.task.joint) return;
  const std::lock_guard lock(fetching_);
  joint_.reset();
}

void Scheduler::collect(const Assignment& assignment, Finished finished, int rank) {
  if (finished.failure) failing_ = true;
  Block block{assignment.first, assignment.task.items, assignment.task.stream,
              std::move(finished.rows)};
  // Whatever a shard makes of a part of the pieces is no row.
  if (assignment.divided) {
    Rows rows;
    rows.methods = block.rows.methods;
    if (block.rows.code == Status::limit)
      rows.note(Status::limit,
                worded("a limit stopped this shard's part of a search; `resume` goes on"));
    block = {assignment.end(), 0, {}, std::move(rows)};
  }
  if (assignment.kind == Assignment::Kind::rows && !finished.failure)
    items_by_rank_[rank] += block.items;
  writer_.add(assignment.number,
              {std::move(block), finished.failure, assignment.kind == Assignment::Kind::stored});
}

bool Scheduler::credit(double weight) {
  const double done = done_weight_ += weight;
  if (run_.on_progress && total_weight_) {
    run_.on_progress({(done + passed_weight_) / *total_weight_, passed_weight_ / *total_weight_});
  } else if (run_.on_progress) {
    run_.on_progress({std::nullopt, 0, static_cast<std::uint64_t>(done + passed_weight_)});
  }
  if (run_.context.deadline.has_passed())
    writer_.fail(std::make_exception_ptr(TimedOut(run_.context.deadline.seconds, "the run")));
  return !writer_.stopped() && !writer_.closed();
}

// An order joins enough tasks to make the exchange cheap beside them.
WorkOrder Scheduler::order_for(int rank) {
  constexpr int kMostTasks = 32;
  constexpr double kOrderSeconds = 0.03;
  const std::lock_guard lock(fetching_);
  if (finished_) return {WorkOrder::Kind::leave};
  const Assignment* next = peek();
  if (joint_) {
    const bool again = has_joined_[rank];
    has_joined_[rank] = true;
    return again ? WorkOrder() : *joint_;
  }
  if (next == nullptr || next->on_writer || !writer_.has_room()) return {};

  Assignment all = pop();
  for (int tasks = 1;
       tasks < kMostTasks && !all.task.alone && !(total_weight_ && all.task.weight > kOrderSeconds);
       ++tasks) {
    next = peek();
    if (next == nullptr || next->first != all.end() || next->task.alone || next->on_writer) break;
    all.task.items += next->task.items;
    all.task.weight += next->task.weight;
    all.task.stream = next->task.stream;
    held_.reset();
  }
  all.task.run = nullptr;
  with_ranks_[all.number] = all;
  return {WorkOrder::Kind::rows, all.first, all.task.items, all.task.alone, false, all.number};
}

void Scheduler::receive(int rank, std::uint64_t number, Finished finished) {
  std::unique_lock lock(fetching_);
  const Assignment assignment = with_ranks_.at(number);
  with_ranks_.erase(number);
  lock.unlock();
  credit(assignment.task.weight);
  collect(assignment, std::move(finished), rank);
}

}  // namespace lightsout::runs
