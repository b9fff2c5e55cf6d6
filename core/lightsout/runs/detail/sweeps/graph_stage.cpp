#include <lightsout/io/graph_writer.hpp>
#include <lightsout/runs/detail/store/identity.hpp>
#include <lightsout/runs/detail/sweeps/graph_stage.hpp>

namespace lightsout::runs {
namespace {

// Past this, the first character of a line of graph6 does not give the vertices.
constexpr std::size_t kMostShortVertices = 62;

GraphReader reader_of_lines(std::string text, const std::string& name, std::size_t first_line,
                            const Context& context) {
  return GraphReader(Input::from_string(std::move(text), name, first_line), GraphFormat::graph6,
                     context);
}

// Stands for the line of a graph that has none.
std::string summary_of(Graph graph) {
  Checksum checksum;
  Puzzle(std::move(graph)).for_each_button([&](std::size_t /*button*/, auto lights) {
    std::string line;
    for (const auto light : lights) line += std::to_string(light) + " ";
    checksum.add(line + "\n");
  });
  return checksum.text();
}

// The graphs of one task. Those that are still lines are decoded by its worker.
struct GraphBatch {
  std::uint64_t first_number;
  std::vector<ReadGraph> graphs = {};

  void answer(const ItemJob& job, const std::string& name, const Context& context, Rows& rows) {
    std::string lines;
    std::size_t line = graphs[0].line;
    for (const ReadGraph& graph : graphs) {
      if (!graph.puzzle)
        lines.append(graph.line - std::exchange(line, graph.line), '\n') += graph.text;
    }
    GraphReader reader = reader_of_lines(std::move(lines), name, graphs[0].line, context);
    const Source& source = job.setting.source;
    for (std::uint64_t number = first_number; ReadGraph & graph : graphs) {
      Item item{number++, {1, graph.vertices}, [&] {
                  return graph.puzzle ? std::move(*graph.puzzle)
                                      : Puzzle(reader.next().value(), source.rule());
                }};
      if (graph.labels) item.game = source.game_of(item.puzzle, std::move(*graph.labels), context);
      item.text = graph.text;
      job.answer(std::move(item), context, rows);
    }
  }
};

class GraphTasks {
 public:
  GraphTasks(GraphStream graphs, ItemJob job)
      : graphs_(std::move(graphs)), job_(std::move(job)), name_(graphs_.name()) {}

  Passed pass(Span span) {
    while (graphs_.count() < span.end && graphs_.next(false)) {
    }
    const std::uint64_t items = graphs_.count() - span.first;
    return {items, static_cast<double>(items), graphs_.checksum()};
  }

  // Tasks are sized by their vertices. A large graph runs alone, so that only one is in memory.
  std::optional<Task> take(Span span) {
    constexpr std::size_t kTaskVertices = 8192;
    if (graphs_.count() < span.first) pass({graphs_.count(), span.first});
    const auto batch = std::make_shared<GraphBatch>(GraphBatch{graphs_.count() + 1});
    std::vector<ReadGraph>& taken = batch->graphs;
    Task task;
    // A damaged graph is reported only after the graphs before it have been handed out.
    try {
      for (std::size_t vertices = 0;
           vertices < kTaskVertices && graphs_.count() < span.end && !task.alone && !failure_;) {
        std::optional<ReadGraph> next =
            !taken.empty() && graphs_.would_wait() ? std::nullopt : graphs_.next();
        if (!next) break;
        vertices += next->vertices + 1;
        task.alone = next->vertices >= job_.question.large_graph;
        taken.push_back(std::move(*next));
      }
    } catch (...) {
      failure_ = std::current_exception();
    }
    if (taken.empty() && failure_) std::rethrow_exception(failure_);
    if (taken.empty()) return std::nullopt;
    task.items = taken.size();
    task.weight = static_cast<double>(task.items);
    task.stream = graphs_.checksum();
    task.run = [this, batch](const Context& context, Rows& rows) {
      batch->answer(job_, name_, context, rows);
    };
    return task;
  }

 private:
  GraphStream graphs_;
  ItemJob job_;
  const std::string name_;
  std::exception_ptr failure_;
};

}  // namespace

GraphStream::GraphStream(const SweepSetting& setting)
    : source_(setting.source),
      context_(setting.run.context),
      reader_(source_.open_graphs(context_)),
      keeps_text_(setting.echo || setting.format == Format::graph6),
      sums_((setting.run.output != "-" || setting.run.shard) && is_piped(*source_.spec().graph)) {}

std::optional<ReadGraph> GraphStream::read(bool decoded) {
  ReadGraph read{0, 0, {}};
  std::optional<Graph> graph;
  const bool needs_text = keeps_text_ || sums_;
  if (has_lines_ && (in_short_lines_ || !decoded)) {
    if (!reader_.skip(decoded || needs_text ? &read.text : nullptr)) return std::nullopt;
    read.line = reader_.input().line_number();
    if (!decoded) return read;
    read.vertices = static_cast<unsigned char>(
        read.text[read.text.size() > 1 && read.text[0] == ':' ? 1 : 0] - '?');
    if (read.vertices <= kMostShortVertices) return read;
    graph = reader_of_lines(read.text, name(), read.line, context_).next();
  } else {
    graph = reader_.next(needs_text ? &read.text : nullptr);
    if (!graph) return std::nullopt;
    read.line = reader_.input().line_number();
    has_lines_ = reader_.format() == GraphFormat::graph6;
  }
  read.vertices = graph->vertices();
  in_short_lines_ = read.vertices <= kMostShortVertices;
  if (keeps_text_ && !has_lines_) read.text = to_graph6(*graph);
  if (sums_ && !has_lines_) read.summary = summary_of(*graph);
  read.puzzle = std::make_unique<Puzzle>(std::move(*graph), source_.rule());
  if (wants_labels) read.labels = std::make_unique<Labels>(vertex_labels(reader_, *read.puzzle));
  return read;
}

std::optional<ReadGraph> GraphStream::next(bool decoded) {
  std::optional<ReadGraph> graph = ahead_.empty() ? read(decoded) : std::move(ahead_.front());
  if (!ahead_.empty()) ahead_.pop_front();
  if (!graph) return graph;
  ++count_;
  // Lines are gathered, since a short addition to a checksum is slow.
  if (sums_) unsummed_.append(has_lines_ ? graph->text : graph->summary).push_back('\n');
  if (unsummed_.size() > 1 << 16) checksum();
  return graph;
}

std::optional<Game> GraphStream::only_game() {
  for (std::optional<ReadGraph> graph; ahead_.size() < 2 && (graph = read(true));)
    ahead_.push_back(std::move(*graph));
  if (ahead_.size() != 1) return std::nullopt;
  ReadGraph only = *next();
  return source_.game_of(std::move(*only.puzzle), std::move(*only.labels), context_);
}

std::string GraphStream::checksum() {
  if (!sums_ || count_ == 0) return "";
  checksum_.add(unsummed_);
  unsummed_.clear();
  return checksum_.text();
}

Status ask_of_graphs(Question question, GraphStream graphs, const SweepSetting& setting,
                     const UseStages& use) {
  // A rule or a method that fits no graph is refused even if the stream is empty.
  question.plan(Puzzle(Graph(0, {}), setting.source.rule()));
  graphs.wants_labels = question.needs_game;
  const RowWriter table(setting, {}, question.columns);
  GraphTasks tasks(std::move(graphs), {std::move(question), setting, table});
  const Stage stage{Stage::kStream, 0, [&](Span span) { return tasks.take(span); },
                    [&](Span span) { return tasks.pass(span); }};
  return use({table.header(), table.columns(), {stage}});
}

}  // namespace lightsout::runs
