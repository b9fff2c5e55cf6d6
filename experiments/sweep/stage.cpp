#include "experiments/sweep/stage.hpp"

#include <utility>

namespace lightsout::cli {

Stage stage_of(Task task) {
  const double seconds = task.weight;
  return {[left = std::optional(std::move(task))]() mutable { return std::exchange(left, {}); },
          seconds};
}

Stage deferred_stage(double seconds, std::function<Stage()> make) {
  return {[seconds, make = std::move(make), made = Stage{}]() mutable {
            if (!made.source) made = make();
            std::optional<Task> task = made.source();
            if (task) task->weight *= seconds / made.seconds;
            return task;
          },
          seconds};
}

ExitCode run_stages(const std::vector<Stage>& stages, const Resources& resources, Output& output) {
  double seconds = 0;
  for (const Stage& stage : stages) seconds += stage.seconds;
  auto current = stages.begin();
  const auto next_task = [&]() -> std::optional<Task> {
    for (; current != stages.end(); ++current) {
      if (std::optional<Task> task = current->source()) return task;
    }
    return std::nullopt;
  };
  return run_sweep(next_task, seconds, resources, output);
}

}  // namespace lightsout::cli
