#include "experiments/sweep/size_sweep.hpp"

#include <algorithm>
#include <memory>

#include <fmt/core.h>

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
  SizeTasks(std::vector<SizeRange> sizes, SizeJob job, const Resources& resources,
            double total_seconds)
      : sizes_(std::move(sizes)),
        job_(std::move(job)),
        resources_(resources),
        seconds_left_(total_seconds) {}

  std::optional<Task> operator()() {
    if (range_ == sizes_.end()) return std::nullopt;
    constexpr double kTaskSeconds = 1e-3;
    Task task;
    const std::uint64_t first = next_;
    while (next_ < range_->count() && task.weight < kTaskSeconds && !task.alone) {
      const std::optional<Plan> plan = plan_next(next_ == first);
      if (!plan || (next_ > first && runs_alone(*plan))) break;
      task.alone = runs_alone(*plan);
      task.weight += plan->seconds;
      seconds_left_ -= plan->seconds;
      ++next_;
    }
    task.run = [this, range = *range_, first, end = next_](const Context& context, Rows& rows) {
      for (std::uint64_t index = first; index < end; ++index) run(range.at(index), context, rows);
    };
    if (next_ == range_->count()) ++range_, next_ = 0;
    return task;
  }

 private:
  // A size that fails ends the task before it, and fails again as the start of the next.
  std::optional<Plan> plan_next(bool starts_task) const {
    try {
      return job_.plan(range_->at(next_));
    } catch (const Error&) {
      if (starts_task) throw;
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
      job_.run(shape, resources_.timed(context), rows);
    } catch (const Cancelled&) {
      rows.note(ExitCode::limit, fmt::format("{}, and {}", resources_.out_of_time(to_string(shape)),
                                             job_.when_stopped));
    } catch (const LimitError& error) {
      rows.note(ExitCode::limit,
                fmt::format("{} {}: {}", to_string(shape), job_.when_stopped, error.what()));
    }
  }

  std::vector<SizeRange> sizes_;
  std::vector<SizeRange>::const_iterator range_ = sizes_.begin();
  std::uint64_t next_ = 0;
  SizeJob job_;
  const Resources& resources_;
  double seconds_left_;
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
  double seconds = 0;
  for (const SizeRange& range : sizes) seconds += estimate_seconds(range, job);
  const auto tasks =
      std::make_shared<SizeTasks>(std::move(sizes), std::move(job), resources, seconds);
  return {[tasks] { return (*tasks)(); }, seconds};
}

}  // namespace lightsout::cli
