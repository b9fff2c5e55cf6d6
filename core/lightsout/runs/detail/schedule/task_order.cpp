#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include <lightsout/runs/detail/schedule/stage.hpp>
#include <lightsout/runs/detail/schedule/workers.hpp>

namespace lightsout::runs {

Stage stage_of(Task task) {
  const double seconds = task.weight;
  return {1, seconds, [task = std::move(task)](Span /*span*/) { return task; }};
}

Stage deferred_stage(std::uint64_t items, double seconds, std::function<Stage()> make) {
  return {items, seconds, [seconds, make = std::move(make), made = Stage{}](Span span) mutable {
            if (!made.take) made = make();
            std::optional<Task> task = made.take(span);
            if (task) task->weight *= seconds / made.seconds;
            return task;
          }};
}

TaskOrder::TaskOrder(const std::vector<Stage>& stages, const StoredWork& stored,
                     std::optional<Shard> shard, bool has_ranks)
    : stages_(stages), stored_(stored), shard_(shard), has_ranks_(has_ranks) {}

double TaskOrder::take_passed_weight() { return std::exchange(passed_weight_, 0); }

std::optional<Assignment> TaskOrder::next() {
  for (; at_.stage < stages_.size(); at_ = {at_.stage + 1, 0}, prepared_ = false) {
    const Stage& stage = stages_[at_.stage];
    if (std::optional<Assignment> next = next_in(stage)) return next;
    outline_.items_by_stage.push_back(stage.items == Stage::kStream ? at_.item : stage.items);
  }
  return std::nullopt;
}

std::optional<Assignment> TaskOrder::next_in(const Stage& stage) {
  const Position start = stored_.start.next;
  if (Position{at_.stage, stage.items} <= start) {
    passed_weight_ += stage.seconds + (stage.prepare ? stage.prepare->weight : 0);
    return std::nullopt;
  }
  if (at_ < start) pass_finished(stage, start.item, stored_.start.stream);
  const bool left_to_merge = shard_ && stage.on_writer;
  outline_.defers = outline_.defers || left_to_merge;
  if (stage.prepare && !std::exchange(prepared_, true)) {
    Assignment prepare{at_, *stage.prepare, Assignment::Kind::prepare, true, left_to_merge};
    prepare.task.items = 0;
    prepare.task.alone = prepare.task.joint = true;
    return prepare;
  }
  if (left_to_merge) pass_to(stage, stage.items);

  while (at_.item < stage.items) {
    const Position first = at_;
    std::uint64_t end = stage.items;
    if (const auto found = stored_.blocks.lower_bound(at_);
        found != stored_.blocks.end() && found->first.stage == at_.stage) {
      const StoredBlock& block = found->second;
      if (found->first == at_) {
        pass_finished(stage, at_.item + block.items, block.stream);
        const auto load = [&block](const Context& /*context*/, Rows& rows) { rows = block.load(); };
        return Assignment{first,
                          {load, 0, false, block.items, false, block.stream},
                          Assignment::Kind::stored,
                          true};
      }
      end = std::min(end, found->first.item);
    }
    if (const std::uint64_t own = next_for_shard(stage, end); own > at_.item) {
      if (pass_to(stage, own)) continue;
      break;
    }
    std::optional<Task> task = stage.take({at_.item, end});
    if (!task) break;
    at_.item += task->items;
    outline_.stream = task->stream;
    task->joint = task->joint && (shard_ || has_ranks_);
    task->alone = task->alone || task->joint;
    const bool divided = task->joint && shard_;
    outline_.defers = outline_.defers || divided;
    return Assignment{first, std::move(*task), Assignment::Kind::rows, stage.on_writer, divided};
  }
  return std::nullopt;
}

// The next item that this shard has a part in, or `end`. Lowers `end` to where that part ends.
std::uint64_t TaskOrder::next_for_shard(const Stage& stage, std::uint64_t& end) const {
  if (!shard_) return at_.item;
  const Span run = next_run(*shard_, at_.item);
  for (std::uint64_t item = at_.item; stage.is_joint && item < std::min(run.first, end); ++item) {
    if (!stage.is_joint(item)) continue;
    end = item + 1;
    return item;
  }
  end = std::min(end, run.end);
  return std::min(run.first, end);
}

// Returns false if a stream ends first.
bool TaskOrder::pass_to(const Stage& stage, std::uint64_t end) {
  const Span span{at_.item, end};
  const Passed passed =
      stage.pass ? stage.pass(span)
                 : Passed{span.size(), stage.seconds * static_cast<double>(span.size()) /
                                           std::max(1.0, static_cast<double>(stage.items))};
  at_.item += passed.items;
  passed_weight_ += passed.weight;
  outline_.stream = passed.stream;
  return at_.item == end;
}

void TaskOrder::pass_finished(const Stage& stage, std::uint64_t end, const std::string& stream) {
  if (end > stage.items) throw InputError("the stored work does not fit the sweep");
  if (!pass_to(stage, end) || (stage.items == Stage::kStream && outline_.stream != stream)) {
    throw InputError(fmt::format(
        "cannot resume: the first {} graphs of the input are not those of the earlier run", end));
  }
}

}  // namespace lightsout::runs
