#include "experiments/sweep/size_sweep.hpp"

#include <algorithm>
#include <memory>

#include <fmt/core.h>

#include "experiments/sweep/ledger.hpp"

namespace lightsout::cli {
namespace {

// The side that tells the sizes apart, which must be the same one throughout.
std::uint64_t Shape::*bfile_index(const std::vector<SizeRange>& sizes) {
  const auto all = [&](auto holds) { return std::all_of(sizes.begin(), sizes.end(), holds); };
  if (all([](const SizeRange& range) {
        const Shape shape = range.at(0);
        return range.sides == 1 || (range.count() == 1 && shape.rows == shape.cols &&
                                    shape.layers == (range.sides == 3 ? shape.rows : 1));
      })) {
    return &Shape::rows;
  }
  const Shape first = sizes.front().at(0);
  for (const auto side : {&Shape::cols, &Shape::rows, &Shape::layers}) {
    const auto differs_only_there = [&](Shape shape) {
      shape.*side = first.*side;
      return shape == first;
    };
    if (all([&](const SizeRange& range) {
          return differs_only_there(range.at(0)) && differs_only_there(range.at(range.count() - 1));
        })) {
      return side;
    }
  }
  throw InputError("--format: a b-file needs one index: squares, or one side as in 5x1..100");
}

std::vector<std::string_view> with_size_columns(std::vector<std::string_view> columns,
                                                bool solids) {
  if (solids) columns.insert(columns.begin(), "layers");
  columns.insert(columns.begin(), {"rows", "cols"});
  return columns;
}

double estimate_seconds(const SizeRange& range, const SizeJob& job) {
  const std::uint64_t count = range.count();
  // Cost may depend on a size's parity, so both of the last two are planned.
  for (const std::uint64_t index : {count - 1, count - std::min<std::uint64_t>(count, 2)}) {
    job.plan(range.at(index));
  }
  job.plan(range.at(0));
  // An odd step meets sizes of every parity.
  const std::uint64_t step = count / 256 | 1;
  double seconds = 0;
  double samples = 0;
  for (std::uint64_t index = step / 2; index < count; index += step, ++samples) {
    seconds += job.plan(range.at(index)).seconds;
  }
  return seconds / samples * static_cast<double>(count);
}

class SizeTasks {
 public:
  SizeTasks(std::vector<SizeRange> sizes, SizeJob job, const Resources& resources)
      : sizes_(std::move(sizes)), job_(std::move(job)), resources_(resources) {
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
      const std::optional<SizePlan> plan = task.items == 0 ? job_.plan(shape) : try_plan(shape);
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
      for (std::uint64_t i = 0; i < count; ++i) run(sizes_[range].at(first + i), context, rows);
    };
    return task;
  }

  // The weight is from a sample, and from only one size of a short span.
  Passed pass(Span span) {
    const std::uint64_t samples = std::clamp<std::uint64_t>(span.size() / 16, 1, 64);
    double seconds = 0;
    for (std::uint64_t i = 0; i < samples && span.size() > 0; ++i) {
      const std::uint64_t item = span.first + span.size() / samples * i + span.size() / samples / 2;
      if (const std::optional<SizePlan> plan = try_plan(at(item))) seconds += plan->seconds;
    }
    seconds *= static_cast<double>(span.size()) / static_cast<double>(samples);
    seconds_left_ -= seconds;
    return {span.size(), seconds};
  }

  bool is_joint(std::uint64_t item) const {
    const std::optional<SizePlan> plan = try_plan(at(item));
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

  std::optional<SizePlan> try_plan(const Shape& shape) const {
    try {
      return job_.plan(shape);
    } catch (const Error&) {
      return std::nullopt;
    }
  }

  // Threads are best spent across sizes, until one size is too much of what is left to share out.
  bool runs_alone(const Plan& plan) const {
    const double threads = resources_.threads;
    if (plan.bytes * threads > static_cast<double>(resources_.memory)) return true;
    return plan.threaded && plan.seconds > 1e-3 && plan.seconds * threads * 1.5 > seconds_left_;
  }

  void run(const Shape& shape, const Context& context, Rows& rows) const {
    try {
      NamedLedger named(resources_.timed(context), [&] { return to_string(shape); });
      job_.run(shape, named.context(), rows);
    } catch (const Cancelled&) {
      rows.note(ExitCode::limit, fmt::format("{}, and {}", resources_.out_of_time(to_string(shape)),
                                             job_.when_stopped));
    } catch (const LimitError& error) {
      rows.note(ExitCode::limit,
                fmt::format("{} {}: {}", to_string(shape), job_.when_stopped, error.what()));
    }
  }

  std::vector<SizeRange> sizes_;
  std::vector<std::uint64_t> starts_ = {0};  // Each range's first item, and then the end.
  SizeJob job_;
  const Resources& resources_;
  double seconds_left_ = 0;
};

}  // namespace

SizeTable::SizeTable(Format format, const std::vector<SizeRange>& sizes,
                     const std::vector<std::string_view>& columns, std::string_view bfile_column)
    : solids_(std::any_of(sizes.begin(), sizes.end(), [](auto range) { return range.sides == 3; })),
      index_(format == Format::bfile ? bfile_index(sizes) : nullptr),
      table_(format, format == Format::bfile ? std::vector<std::string_view>{"n", bfile_column}
                                             : with_size_columns(columns, solids_)) {}

Table::Row SizeTable::row(std::string& out, const Shape& shape) const {
  Table::Row row = table_.row(out);
  if (index_ != nullptr) return row.number(shape.*index_);
  row.number(shape.rows).number(shape.cols);
  return solids_ ? row.number(shape.layers) : row;
}

Stage size_stage(std::vector<SizeRange> sizes, SizeJob job, const Resources& resources) {
  const bool may_be_joint = job.may_be_joint;
  const auto tasks = std::make_shared<SizeTasks>(std::move(sizes), std::move(job), resources);
  Stage stage{tasks->items(), tasks->seconds_left(),
              [tasks](Span span) { return tasks->take(span); },
              [tasks](Span span) { return tasks->pass(span); }};
  if (may_be_joint) stage.is_joint = [tasks](std::uint64_t item) { return tasks->is_joint(item); };
  return stage;
}

}  // namespace lightsout::cli
