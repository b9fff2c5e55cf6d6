// A row for each graph of a stream, in constant memory.
#pragma once

#include <deque>

#include <lightsout/runs/detail/store/checksum.hpp>
#include <lightsout/runs/detail/sweeps/question.hpp>

namespace lightsout::runs {

/// A graph as it is read. Most are small ones in graph6, which stay lines until a worker takes
/// them.
struct ReadGraph {
  std::size_t vertices;
  std::size_t line;
  std::string text;
  // Pointers, so that a batch of lines stays small.
  std::unique_ptr<Puzzle> puzzle = {};
  std::unique_ptr<Labels> labels = {};
  /// Stands for the text in a checksum, in a format that has no lines.
  std::string summary = {};
};

class GraphStream {
 public:
  explicit GraphStream(const SweepSetting& setting);

  const std::string& name() const { return reader_.input().name(); }
  bool would_wait() const { return ahead_.empty() && reader_.input().would_wait(); }
  /// Those that `next` has given.
  std::uint64_t count() const { return count_; }

  /// Nothing at the end. A graph that will only be passed over need not be `decoded`.
  std::optional<ReadGraph> next(bool decoded = true);
  /// That of the stream's first graph, if it has no other. Otherwise `next` still gives them all.
  std::optional<Game> only_game();

  /// Of the graphs so far, if they come from a pipe and the run is stored; otherwise empty.
  std::string checksum();

  bool wants_labels = true;

 private:
  std::optional<ReadGraph> read(bool decoded);

  const Source& source_;
  Context context_;
  GraphReader reader_;
  bool keeps_text_;
  bool sums_;
  // Whether the last graph was a short line.
  bool in_short_lines_ = false;
  bool has_lines_ = false;
  std::deque<ReadGraph> ahead_;
  std::uint64_t count_ = 0;
  Checksum checksum_;
  std::string unsummed_;
};

Status ask_of_graphs(Question question, GraphStream graphs, const SweepSetting& setting,
                     const UseStages& use);

}  // namespace lightsout::runs
