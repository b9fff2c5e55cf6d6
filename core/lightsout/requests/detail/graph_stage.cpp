// An item for each graph of a stream, in constant memory.

#include <lightsout/io/detail/formats.hpp>
#include <lightsout/io/graph_reader.hpp>
#include <lightsout/io/graph_writer.hpp>
#include <lightsout/requests/detail/job.hpp>
#include <lightsout/runs/detail/store/checksum.hpp>
#include <lightsout/runs/detail/store/provenance.hpp>

namespace lightsout::requests {

using namespace runs;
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

// A graph as it is read. Most are small ones in graph6, which stay lines until a worker takes
// them.
struct ReadGraph {
  std::size_t vertices;
  std::size_t line;
  // Where its text lies among its batch's.
  std::size_t text_begin = 0;
  std::size_t text_size = 0;
  // Pointers, so that a batch of lines stays small.
  std::unique_ptr<Puzzle> puzzle = {};
  std::unique_ptr<Labels> labels = {};
};

class GraphStream {
 public:
  GraphStream(const Request& request, bool wants_labels);

  const std::string& name() const { return reader_.input().name(); }
  bool would_wait() const { return reader_.input().would_wait(); }
  // Those that `next` has given.
  std::uint64_t count() const { return count_; }

  // Nothing at the end. A graph that will only be passed over need not be `decoded`.
  std::optional<ReadGraph> next(bool decoded = true);
  // That graph's line, if it is needed.
  const std::string& text() const { return text_; }
  // Of the graphs so far, if they come from a pipe and the run is stored; otherwise empty.
  std::string checksum();

 private:
  std::optional<ReadGraph> read(bool decoded);

  const Source& source_;
  Context context_;
  GraphReader reader_;
  bool keeps_text_;
  bool sums_;
  bool wants_labels_;
  // Whether the last graph was a short line.
  bool in_short_lines_ = false;
  bool has_lines_ = false;

  std::string text_;
  // Stands for the text in a checksum, in a format that has no lines.
  std::string summary_;
  std::uint64_t count_ = 0;
  Checksum checksum_;
  std::string unsummed_;
};

GraphStream::GraphStream(const Request& request, bool wants_labels)
    : source_(request.source),
      context_(request.run.context),
      reader_(source_.open_graphs(context_)),
      keeps_text_(request.has("echo") || request.format == Format::graph6),
      sums_((request.run.output != "-" || request.run.shard) && request.is_table &&
            is_piped(*source_.spec().graph)),
      wants_labels_(wants_labels) {}

std::optional<ReadGraph> GraphStream::read(bool decoded) {
  ReadGraph read{0, 0};
  text_.clear();
  std::optional<Graph> graph;
  const bool needs_text = keeps_text_ || sums_;
  if (has_lines_ && (in_short_lines_ || !decoded)) {
    if (!reader_.skip(decoded || needs_text ? &text_ : nullptr)) return std::nullopt;
    read.line = reader_.input().line_number();
    if (!decoded) return read;
    read.vertices =
        static_cast<unsigned char>(text_[text_.size() > 1 && text_[0] == ':' ? 1 : 0] - '?');
    if (read.vertices <= kMostShortVertices) return read;
    graph = reader_of_lines(text_, name(), read.line, context_).next();
  } else {
    graph = reader_.next(needs_text ? &text_ : nullptr);
    if (!graph) return std::nullopt;
    read.line = reader_.input().line_number();
    has_lines_ = reader_.format() == GraphFormat::graph6;
  }
  read.vertices = graph->vertices();
  in_short_lines_ = read.vertices <= kMostShortVertices;
  if (keeps_text_ && !has_lines_) text_ = to_graph6(*graph);
  if (sums_ && !has_lines_) summary_ = summary_of(*graph);
  read.puzzle = std::make_unique<Puzzle>(std::move(*graph), source_.rule());
  if (wants_labels_) read.labels = std::make_unique<Labels>(vertex_labels(reader_, *read.puzzle));
  return read;
}

std::optional<ReadGraph> GraphStream::next(bool decoded) {
  std::optional<ReadGraph> graph = read(decoded);
  if (!graph) return graph;
  ++count_;
  // Lines are gathered, since a short addition to a checksum is slow.
  if (sums_) unsummed_.append(has_lines_ ? text_ : summary_).push_back('\n');
  if (unsummed_.size() > 1 << 16) checksum();
  return graph;
}

std::string GraphStream::checksum() {
  if (!sums_ || count_ == 0) return "";
  checksum_.add(unsummed_);
  unsummed_.clear();
  return checksum_.text();
}

// The graphs of one task. Those that are still lines are decoded by its worker.
struct GraphBatch {
  std::uint64_t first_number;
  std::vector<ReadGraph> graphs = {};
  std::string texts = {};

  void add(ReadGraph graph, const std::string& text) {
    graph.text_begin = texts.size(), graph.text_size = text.size();
    texts += text;
    graphs.push_back(std::move(graph));
  }

  std::string_view text_of(const ReadGraph& graph) const {
    return std::string_view(texts).substr(graph.text_begin, graph.text_size);
  }

  // Of the lines from this graph's on.
  GraphReader reader_from(std::size_t first, const std::string& name,
                          const Context& context) const {
    std::string lines;
    std::size_t line = graphs[first].line;
    for (const ReadGraph& graph : std::span(graphs).subspan(first)) {
      if (!graph.puzzle)
        lines.append(graph.line - std::exchange(line, graph.line), '\n') += text_of(graph);
    }
    return reader_of_lines(std::move(lines), name, graphs[first].line, context);
  }

  void answer(const ItemJob& job, const std::string& name, const Context& context, Rows& rows) {
    const Source& source = job.request.source;
    const bool tries_words = job.job.answer_in_words && !job.sink.wants_graph_counts();
    const bool toggles_itself = source.rule().kind() == Rule::Kind::plus;
    std::optional<GraphReader> reader;
    detail::WordPuzzle::Effects effects{};
    const auto answer_in_words = [&](const ItemName& item) {
      if (!detail::decode_short_graph6(item.text, effects)) return false;
      for (std::size_t v = 0; toggles_itself && v < item.shape.cols; ++v) effects[v] |= 1U << v;
      Reply reply(job.sink, item, rows);
      return job.job.answer_in_words(detail::WordPuzzle(effects, item.shape.cols), reply);
    };
    for (std::size_t i = 0; i < graphs.size(); ++i) {
      ReadGraph& graph = graphs[i];
      const ItemName item_name{first_number + i, {1, graph.vertices}, text_of(graph)};
      if (tries_words && !graph.puzzle && answer_in_words(item_name)) {
        rows.methods.add(Method::dense);
        if (reader) reader->skip(nullptr);
        continue;
      }
      if (!reader && !graph.puzzle) reader = reader_from(i, name, context);
      Item item{item_name, [&] {
                  return graph.puzzle ? std::move(*graph.puzzle)
                                      : Puzzle(reader->next().value(), source.rule());
                }};
      if (graph.labels) item.game = source.game_of(item.puzzle, std::move(*graph.labels), context);
      job.answer(std::move(item), context, rows);
    }
  }
};

class GraphTasks {
 public:
  explicit GraphTasks(ItemJob job)
      : graphs_(job.request, job.job.needs_game), job_(std::move(job)), name_(graphs_.name()) {}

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

    Task task;
    std::size_t vertices = 0;
    const auto add_next = [&] {
      if (vertices >= kTaskVertices || graphs_.count() >= span.end || task.alone) return false;
      std::optional<ReadGraph> next = graphs_.next();
      // A stream's only graph gets all the threads, as any one puzzle does.
      task.alone = next ? next->vertices >= job_.job.large_graph : graphs_.count() == 1;
      if (next) vertices += next->vertices + 1, batch->add(std::move(*next), graphs_.text());
      return next.has_value();
    };
    if (batcher_.gather(graphs_, add_next) == 0) {
      if (graphs_.count() == 0 && !job_.request.is_table)
        throw InputError(name_ + " holds no graph");
      return std::nullopt;
    }
    task.items = batch->graphs.size();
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
  Batcher batcher_;
};

}  // namespace

bool takes_plain_graphs(const Request& request) {
  const GameSpec& spec = request.source.spec();
  return spec.graph && request.is_table && request.modulus() == 2 && !request.is_restricted() &&
         !spec.target && request.options.method == Method::automatic && !request.options.check;
}

Stage graph_stage(ItemJob job) {
  // A rule or a method that fits no graph is refused even if the stream is empty.
  const Puzzle empty(Graph(0, {}), job.request.source.rule());
  if (job.job.plan) job.job.plan(empty);
  const auto tasks = std::make_shared<GraphTasks>(std::move(job));
  return {Stage::kStream, 0, [tasks](Span span) { return tasks->take(span); },
          [tasks](Span span) { return tasks->pass(span); }};
}

}  // namespace lightsout::requests
