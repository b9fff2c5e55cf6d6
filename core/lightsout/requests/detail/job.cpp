#include <algorithm>
#include <cmath>

#include <lightsout/base/detail/pieces.hpp>
#include <lightsout/questions/detail/checks.hpp>
#include <lightsout/requests/detail/job.hpp>
#include <lightsout/runs/runner.hpp>

namespace lightsout::requests {

Job searching_job(Columns columns, const Request& request, decltype(Job::answer) answer) {
  // From here on a search may take all the memory, and all the threads, so it runs alone.
  static constexpr std::size_t kLargeSearch = 22;
  const auto plan = [&request](const Puzzle& puzzle) {
    Plan search = request.plan_states(puzzle);
    if (puzzle.buttons() >= kLargeSearch)
      search.bytes = static_cast<double>(request.run.context.memory);
    search.seconds += std::ldexp(1e-8, static_cast<int>(std::min(puzzle.buttons(), kLargeSearch)));
    return search;
  };
  return {std::move(columns), "searching", plan, std::move(answer), true, kLargeSearch};
}

ItemPlan ItemJob::plan_at(const SizeRange& range, std::uint64_t index) const {
  constexpr double kRefusalSeconds = 1e-5;
  const Puzzle puzzle = request.source.puzzle_at(range.at(index), range.long_side_at(index));
  ItemPlan plan = job.plan ? job.plan(puzzle) : ItemPlan(Plan(Method::dense, 1e-3));
  if (detail::is_hopeless(plan.seconds)) plan.seconds = kRefusalSeconds;
  return plan;
}

void ItemJob::answer(Item&& item, const Context& context, runs::Rows& rows) const {
  rows.offer_finished();
  Reply reply(sink, item, rows);
  GraphCounts counts;
  const auto work = [&](const Context& timed) {
    // A size was planned, and announced, with its whole range.
    if (request.is_table && !request.source.has_sizes()) {
      const Plan plan = job.plan(item.puzzle);
      if (!job.announces_itself) detail::announce(job.work, item.puzzle, plan, timed);
      rows.methods.add(plan.method);
    }
    if (sink.wants_graph_counts()) item.graph_counts = &(counts = count_in_graph(item.puzzle));
    if (job.needs_game && !item.game) item.game = request.source.game_of(item.puzzle, {}, timed);
    job.answer(item, timed, reply);
    if (!detail::is_stopped(context)) return;
    reply.show_best();
    throw Cancelled();
  };
  const auto within_limits = [&] {
    try {
      if (context.checkpoint == nullptr && !request.run.time_limit) return work(context);
      const auto name = [&] { return sink.name_of(item); };
      work(detail::ScopedCheckpoint(context.within(request.run.time_limit), name).context());
    } catch (...) {
      reply.withdraw();
      throw;
    }
  };
  if (sink.naming() == Naming::none) return within_limits();
  if (const std::exception_ptr limit = runs::limit_met(std::cref(within_limits))) {
    if (!job.only_checks) sink.add_gap(rows);
    runs::note_limit(rows, limit, sink.name_of(item),
                     job.only_checks    ? "was not checked"
                     : request.is_table ? "has no row"
                                        : "has no result");
  }
}

runs::Stage source_stage(const ItemJob& job) {
  const Source& source = job.request.source;
  if (source.spec().graph) return graph_stage(job);
  if (job.sink.naming() == Naming::size) return size_stage(source.sizes(), job);
  // One puzzle gets all the threads and all the memory.
  const auto answer = [job, &source](const Context& context, runs::Rows& rows) {
    if (source.has_sizes()) {
      const SizeRange size = source.sizes()[0];
      return job.answer(
          {{1, size.at(0)}, [&] { return source.puzzle_at(size.at(0), size.long_side_at(0)); }},
          context, rows);
    }
    Game game = source.single(context);
    Item item({1, {1, game.puzzle.buttons()}},
              [&] { return job.job.needs_game ? Puzzle(game.puzzle) : std::move(game.puzzle); });
    if (job.job.needs_game) item.game = std::move(game);
    job.answer(std::move(item), context, rows);
  };
  runs::Stage stage = runs::stage_of({answer, 1, true, 1, job.job.joins_on_one_puzzle});
  if (job.job.joins_on_one_puzzle) stage.is_joint = [](std::uint64_t /*item*/) { return true; };
  return stage;
}

std::shared_ptr<LevelReader> open_levels(const Request& request) {
  const std::vector<SizeRange>& sizes = request.source.spec().sizes;
  return std::make_shared<LevelReader>(
      request.source, request.get("boards"), request.run.context,
      request.has("echo") || request.draws_start(sizes.empty() ? Shape() : sizes[0].at(0)));
}

using namespace runs;
namespace {

double estimate_seconds(const SizeRange& range, const ItemJob& job) {
  const std::uint64_t count = range.count();
  // Cost may depend on a size's parity, so both of the last two are planned.
  for (const std::uint64_t index : {count - 1, count - std::min<std::uint64_t>(count, 2)}) {
    job.plan_at(range, index);
  }
  job.plan_at(range, 0);
  // An odd step meets sizes of every parity.
  const std::uint64_t step = count / 256 | 1;
  double seconds = 0;
  double samples = 0;
  for (std::uint64_t index = step / 2; index < count; index += step, ++samples) {
    seconds += job.plan_at(range, index).seconds;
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
    constexpr double kLeastTaskSeconds = 1e-3;
    const std::size_t range = range_of(span.first);
    const std::uint64_t first = span.first - starts_[range];
    const std::uint64_t most = std::min(span.end, starts_[range + 1]) - span.first;
    Task task{{}, 0, false, 0};
    MethodSet methods;
    for (; task.items < most && task.weight < kLeastTaskSeconds && !task.alone && !task.joint;
         ++task.items) {
      // A size that fails ends the task before it, and fails again as the start of the next.

      const std::optional<ItemPlan> plan =
          task.items == 0 ? job_.plan_at(sizes_[range], first) : try_plan(span.first + task.items);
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
      if (const std::optional<ItemPlan> plan = try_plan(item)) seconds += plan->seconds;
    }
    seconds *= static_cast<double>(span.size()) / static_cast<double>(samples);
    seconds_left_ -= seconds;
    return {span.size(), seconds};
  }

  bool is_joint(std::uint64_t item) const {
    const std::optional<ItemPlan> plan = try_plan(item);
    return plan && plan->joint;
  }

 private:
  std::size_t range_of(std::uint64_t item) const {
    return std::ranges::upper_bound(starts_, item) - starts_.begin() - 1;
  }

  std::optional<ItemPlan> try_plan(std::uint64_t item) const {
    const std::size_t range = range_of(item);
    try {
      return job_.plan_at(sizes_[range], item - starts_[range]);
    } catch (const Error&) {
      return std::nullopt;
    }
  }

  // Threads are best spent across sizes, until one size is too much of what is left to share out.
  bool runs_alone(const Plan& plan) const {
    const double threads = job_.request.run.context.threads;
    if (plan.bytes * threads > static_cast<double>(job_.request.run.context.memory)) return true;
    return plan.threaded && plan.seconds > 1e-3 && plan.seconds * threads * 1.5 > seconds_left_;
  }

  void run(std::size_t range, std::uint64_t index, const Context& context, Rows& rows) const {
    const SizeRange& sizes = sizes_[range];
    const Shape shape = sizes.at(index);
    job_.answer(
        {{starts_[range] + index + 1, shape, {}, sizes.term_at(index), sizes.long_side_at(index)},
         [&] { return job_.request.source.puzzle_at(shape, sizes.long_side_at(index)); }},
        context, rows);
  }

  std::vector<SizeRange> sizes_;
  std::vector<std::uint64_t> starts_ = {0};  // Each range's first item, and then the end.
  ItemJob job_;
  double seconds_left_ = 0;
};

}  // namespace

Stage size_stage(std::vector<SizeRange> sizes, ItemJob job) {
  const bool may_be_joint = job.job.may_be_joint;
  const auto tasks = std::make_shared<SizeTasks>(std::move(sizes), std::move(job));
  Stage stage{tasks->items(), tasks->seconds_left(),
              [tasks](Span span) { return tasks->take(span); },
              [tasks](Span span) { return tasks->pass(span); }};
  if (may_be_joint) stage.is_joint = [tasks](std::uint64_t item) { return tasks->is_joint(item); };
  return stage;
}

}  // namespace lightsout::requests
