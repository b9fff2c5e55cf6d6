#include <algorithm>
#include <memory>

#include <lightsout/runs/detail/sweeps/question.hpp>

namespace lightsout::runs {
namespace {

double estimate_seconds(const SizeRange& range, const ItemJob& job) {
  const std::uint64_t count = range.count();
  // Cost may depend on a size's parity, so both of the last two are planned.
  for (const std::uint64_t index : {count - 1, count - std::min<std::uint64_t>(count, 2)}) {
    job.plan_at(range.at(index));
  }
  job.plan_at(range.at(0));
  // An odd step meets sizes of every parity.
  const std::uint64_t step = count / 256 | 1;
  double seconds = 0;
  double samples = 0;
  for (std::uint64_t index = step / 2; index < count; index += step, ++samples) {
    seconds += job.plan_at(range.at(index)).seconds;
  }
  return seconds / samples * static_cast<double>(count);
}

class SizeTasks {
 public:
  SizeTasks(std::vector<SizeRange> sizes, ItemJob job)
      : sizes_(std::move(sizes)), job_(std::move(job)) {
    for (const SizeRange& range : sizes_) {
      if (range.count() > kMaxSide - items()) throw LimitError("a sweep holds at most 2^62 sizes");
      starts_.push_back(items() + range.count());
      seconds_left_ += estimate_seconds(range, job_);
    }
  }

  std::uint64_t items() const { return starts_.back(); }
  double seconds_left() const { return seconds_left_; }

  Task take(Span span) {
    constexpr double kTaskSeconds = 1e-3;
    const std::size_t range = range_of(span.first);
    const std::uint64_t first = span.first - starts_[range];
    const std::uint64_t most = std::min(span.end, starts_[range + 1]) - span.first;
    Task task{{}, 0, false, 0};
    MethodSet methods;
    for (; task.items < most && task.weight < kTaskSeconds && !task.alone && !task.joint;
         ++task.items) {
      // A size that fails ends the task before it, and fails again as the start of the next.
      const Shape shape = sizes_[range].at(first + task.items);
      const std::optional<ItemPlan> plan = task.items == 0 ? job_.plan_at(shape) : try_plan(shape);
      if (!plan || (task.items > 0 && (plan->joint || runs_alone(*plan)))) break;
      task.alone = runs_alone(*plan);
      task.joint = plan->joint;
      task.weight += plan->seconds;
      seconds_left_ -= plan->seconds;
      methods.add(plan->method);
    }
    task.run = [this, range, first, count = task.items, methods](const Context& context,
                                                                 Rows& rows) {
      rows.methods.add(methods);
      for (std::uint64_t i = 0; i < count; ++i) run(range, first + i, context, rows);
    };
    return task;
  }

  // The weight is from a sample, and from only one size of a short span.
  Passed pass(Span span) {
    const std::uint64_t samples = std::clamp<std::uint64_t>(span.size() / 16, 1, 64);
    double seconds = 0;
    for (std::uint64_t i = 0; i < samples && span.size() > 0; ++i) {
      const std::uint64_t item = span.first + span.size() / samples * i + span.size() / samples / 2;
      if (const std::optional<ItemPlan> plan = try_plan(at(item))) seconds += plan->seconds;
    }
    seconds *= static_cast<double>(span.size()) / static_cast<double>(samples);
    seconds_left_ -= seconds;
    return {span.size(), seconds};
  }

  bool is_joint(std::uint64_t item) const {
    const std::optional<ItemPlan> plan = try_plan(at(item));
    return plan && plan->joint;
  }

 private:
  std::size_t range_of(std::uint64_t item) const {
    return std::ranges::upper_bound(starts_, item) - starts_.begin() - 1;
  }

  Shape at(std::uint64_t item) const {
    const std::size_t range = range_of(item);
    return sizes_[range].at(item - starts_[range]);
  }

  std::optional<ItemPlan> try_plan(const Shape& shape) const {
    try {
      return job_.plan_at(shape);
    } catch (const Error&) {
      return std::nullopt;
    }
  }

  // Threads are best spent across sizes, until one size is too much of what is left to share out.
  bool runs_alone(const Plan& plan) const {
    const double threads = job_.setting.run.context.threads;
    if (plan.bytes * threads > static_cast<double>(job_.setting.run.context.memory)) return true;
    return plan.threaded && plan.seconds > 1e-3 && plan.seconds * threads * 1.5 > seconds_left_;
  }

  void run(std::size_t range, std::uint64_t index, const Context& context, Rows& rows) const {
    const Shape shape = sizes_[range].at(index);
    Item item{0, shape, [&] { return job_.setting.source.puzzle_at(shape); }};
    item.term = term_at(sizes_[range], index);
    if (!job_.long_sizes.empty()) item.long_size = &job_.long_sizes[starts_[range] + index];
    job_.answer(std::move(item), context, rows);
  }

  std::vector<SizeRange> sizes_;
  std::vector<std::uint64_t> starts_ = {0};  // Each range's first item, and then the end.
  ItemJob job_;
  double seconds_left_ = 0;
};

}  // namespace

Stage size_stage(std::vector<SizeRange> sizes, ItemJob job) {
  const bool may_be_joint = job.question.may_be_joint;
  const auto tasks = std::make_shared<SizeTasks>(std::move(sizes), std::move(job));
  Stage stage{tasks->items(), tasks->seconds_left(),
              [tasks](Span span) { return tasks->take(span); },
              [tasks](Span span) { return tasks->pass(span); }};
  if (may_be_joint) stage.is_joint = [tasks](std::uint64_t item) { return tasks->is_joint(item); };
  return stage;
}

}  // namespace lightsout::runs
