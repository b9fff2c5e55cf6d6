#include "experiments/sweep/graph_sweep.hpp"

#include <exception>
#include <utility>

#include <fmt/core.h>

namespace lightsout::cli {
namespace {

class GraphTasks {
 public:
  GraphTasks(GraphReader reader, bool keep_text, const GraphJob& job, const Resources& resources)
      : reader_(std::move(reader)), keep_text_(keep_text), job_(job), resources_(resources) {}

  std::optional<Task> operator()() {
    // Tasks are sized by their vertices. A large graph runs alone, so that only one is in memory.
    constexpr std::size_t kTaskVertices = 8192;
    const auto batch = std::make_shared<std::vector<NumberedGraph>>();
    Task task;
    for (std::size_t vertices = 0; vertices < kTaskVertices && !failure_;) {
      if (!batch->empty() && reader_.input().would_wait()) break;
      std::optional<NumberedGraph> next = read();
      if (!next) break;
      vertices += next->graph.vertices() + 1;
      task.alone = next->graph.vertices() >= kTaskVertices;
      batch->push_back(std::move(*next));
    }
    if (batch->empty() && failure_) std::rethrow_exception(failure_);
    if (batch->empty()) return std::nullopt;
    task.weight = static_cast<double>(batch->size());
    task.run = [this, batch](const Context& context, Rows& rows) {
      for (NumberedGraph& graph : *batch) run(std::move(graph), context, rows);
    };
    return task;
  }

 private:
  // A damaged line is reported only after the graphs before it have been handed out.
  std::optional<NumberedGraph> read() {
    try {
      std::string text;
      std::optional<Graph> graph = reader_.next(keep_text_ ? &text : nullptr);
      if (graph) return NumberedGraph{++count_, std::move(*graph), std::move(text)};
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
  const GraphJob& job_;
  const Resources& resources_;
  std::uint64_t count_ = 0;
  std::exception_ptr failure_;
};

}  // namespace

ExitCode sweep_graphs(GraphReader reader, bool keep_text, const GraphJob& job,
                      const Resources& resources, Output& output) {
  GraphTasks tasks(std::move(reader), keep_text, job, resources);
  return run_sweep(std::ref(tasks), std::nullopt, resources, output);
}

}  // namespace lightsout::cli
