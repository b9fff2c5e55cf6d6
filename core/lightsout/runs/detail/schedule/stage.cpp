#include <utility>

#include <lightsout/runs/detail/schedule/stage.hpp>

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

}  // namespace lightsout::runs
