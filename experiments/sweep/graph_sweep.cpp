#include "experiments/sweep/graph_sweep.hpp"

#include <exception>
#include <utility>

#include <fmt/core.h>

#include <lightsout/puzzle/puzzle.hpp>

#include "experiments/store/checksum.hpp"

namespace lightsout::cli {
namespace {

class GraphTasks {
 public:
  GraphTasks(GraphReader reader, bool keep_text, bool checksum, GraphJob job,
             const Resources& resources)
      : reader_(std::move(reader)),
        keep_text_(keep_text),
        sums_(checksum),
        job_(std::move(job)),
        resources_(resources) {}

  Passed pass(Span span) {
    std::string text;
    // It may be the only one, in a format with no line to sum.
    if (count_ == 0 && span.end > 0) read();
    while (count_ < span.end && !failure_ && reader_.skip(sums_ ? &text : nullptr)) count(text);
    if (failure_) std::rethrow_exception(failure_);
    return {count_ - span.first, static_cast<double>(count_ - span.first), stream()};
  }

  std::optional<Task> take(Span span) {
    if (count_ < span.first) pass({count_, span.first});
    // Tasks are sized by their vertices. A large graph runs alone, so that only one is in memory.
    constexpr std::size_t kTaskVertices = 8192;
    const auto batch = std::make_shared<std::vector<NumberedGraph>>();
    Task task;
    for (std::size_t vertices = 0; vertices < kTaskVertices && count_ < span.end && !failure_;) {
      if (!batch->empty() && reader_.input().would_wait()) break;
      std::optional<NumberedGraph> next = read();
      if (!next) break;
      vertices += next->graph.vertices() + 1;
      task.alone = next->graph.vertices() >= kTaskVertices;
      batch->push_back(std::move(*next));
    }
    if (batch->empty() && failure_) std::rethrow_exception(failure_);
    if (batch->empty()) return std::nullopt;
    task.items = batch->size();
    task.weight = static_cast<double>(task.items);
    task.stream = stream();
    task.run = [this, batch](const Context& context, Rows& rows) {
      for (NumberedGraph& graph : *batch) run(std::move(graph), context, rows);
    };
    return task;
  }

 private:
  // Lines are gathered, since a short addition to a checksum is slow.
  std::uint64_t count(const std::string& text) {
    if (sums_) {
      unsummed_.append(text).push_back('\n');
      if (unsummed_.size() > 1 << 16) stream();
    }
    return ++count_;
  }

  // Stands for the line of a graph that has none.
  static std::string summary_of(Graph graph) {
    Checksum checksum;
    Puzzle(std::move(graph)).for_each_button([&](std::size_t /*button*/, auto lights) {
      std::string line;
      for (const auto light : lights) line += std::to_string(light) + " ";
      checksum.add(line + "\n");
    });
    return checksum.text();
  }

  std::string stream() {
    if (!sums_ || count_ == 0) return "";
    checksum_.add(unsummed_);
    unsummed_.clear();
    return checksum_.text();
  }

  // A damaged line is reported only after the graphs before it have been handed out.
  std::optional<NumberedGraph> read() {
    try {
      std::string text;
      std::optional<Graph> graph = reader_.next(keep_text_ || sums_ ? &text : nullptr);
      if (!graph) return std::nullopt;
      const std::uint64_t number = sums_ && text.empty() ? count(summary_of(*graph)) : count(text);
      return NumberedGraph{number, std::move(*graph), std::move(text)};
    } catch (...) {
      failure_ = std::current_exception();
    }
    return std::nullopt;
  }

  void run(NumberedGraph graph, const Context& context, Rows& rows) const {
    const std::uint64_t number = graph.number;
    try {
      job_(std::move(graph), resources_.timed(context), rows);
    } catch (const Cancelled&) {
      rows.note(ExitCode::limit,
                resources_.out_of_time(fmt::format("graph {}", number)) + ", and has no row");
    } catch (const LimitError& error) {
      throw LimitError(fmt::format("graph {}: {}", number, error.what()));
    }
  }

  GraphReader reader_;
  bool keep_text_;
  bool sums_;
  GraphJob job_;
  const Resources& resources_;
  std::uint64_t count_ = 0;
  Checksum checksum_;
  std::string unsummed_;
  std::exception_ptr failure_;
};

}  // namespace

Stage graph_stage(GraphReader reader, bool keep_text, bool checksum, GraphJob job,
                  const Resources& resources) {
  const auto tasks = std::make_shared<GraphTasks>(std::move(reader), keep_text, checksum,
                                                  std::move(job), resources);
  return {Stage::kStream, 0, [tasks](Span span) { return tasks->take(span); },
          [tasks](Span span) { return tasks->pass(span); }};
}

}  // namespace lightsout::cli
