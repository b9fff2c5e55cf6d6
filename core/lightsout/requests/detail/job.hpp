// The one path of a request: a source yields items, a job answers each, and a sink writes that. A
// job knows nothing of sizes, streams or files.
#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include <lightsout/io/source.hpp>
#include <lightsout/minimal/detail/word_puzzle.hpp>
#include <lightsout/questions/solving.hpp>
#include <lightsout/requests/detail/sink.hpp>
#include <lightsout/runs/detail/schedule/stage.hpp>
#include <lightsout/runs/run.hpp>

namespace lightsout::requests {

struct Item : ItemName {
  // An aggregate would be filled with zeros first, which costs more than a small question does.
  template <class MakePuzzle>
  Item(ItemName name, const MakePuzzle& make_puzzle)
      : ItemName(std::move(name)), puzzle(make_puzzle()) {}

  Puzzle puzzle;
  /// Set if the job needs it.
  std::optional<Game> game;
};

struct ItemPlan : Plan {
  ItemPlan(const Plan& plan = {}, bool is_joint = false) : Plan(plan), joint(is_joint) {}

  /// As in a Task.
  bool joint;
};

/// A stage whose items make the rows of `count` sizes, which follow `before` others.
struct SizesOfStage {
  std::uint64_t stage, before, count;
};

struct Work {
  std::vector<runs::Stage> stages;
  /// If empty, the first stage has an item for each size.
  std::vector<SizesOfStage> sizes = {};
  /// Called after the last row.
  std::function<void()> when_done = [] {};
};

/// What a question makes of a request, which outlives it.
struct Job {
  Columns columns;
  /// For an announcement, as in "solving".
  std::string_view work = {};
  /// What a puzzle of a table will take. It throws if the puzzle is invalid or cannot be done.
  std::function<ItemPlan(const Puzzle&)> plan = {};
  /// If it passes the time limit, or meets one that the plan could not foresee, that is reported,
  /// and the other items go on.
  std::function<void(Item&, const Context&, Reply&)> answer = {};
  bool needs_game = true;
  /// A graph with this many vertices runs with no other beside it.
  std::size_t large_graph = 8192;
  bool may_be_joint = false;
  /// Whether shards and ranks divide the search of a puzzle that is the only one.
  bool joins_on_one_puzzle = false;
  bool announces_itself = false;
  /// Whether it only confirms rows that another job writes.
  bool only_checks = false;
  /// Whether its items are answered one after another.
  bool is_serial = false;
  /// Whether it says more of its one puzzle than a row of a longer table would.
  bool is_report = false;
  /// In a JSON document, the key of its list.
  std::string_view list_key = {};
  /// By default, the source and the request decide.
  std::optional<Naming> naming = {};
  /// If set, it may answer a short line of graph6 with no Puzzle made, and says whether it has.
  std::function<bool(const detail::WordPuzzle&, Reply&)> answer_in_words = {};
  /// In place of one stage that answers the source's items.
  std::function<Work(const Job&, const Sink&)> make_work = {};
};

/// Whether the graphs of a table are to be taken as they stand: with two states, and no method
/// named.
bool takes_plain_graphs(const Request& request);

/// For a question that searches a puzzle's states.
Job searching_job(Columns columns, const Request& request, decltype(Job::answer) answer);

/// A job, with where its rows go.
struct ItemJob {
  /// A size that will be refused as hopeless takes no time.
  ItemPlan plan_at(const SizeRange& range, std::uint64_t index) const;
  void answer(Item&& item, const Context& context, runs::Rows& rows) const;

  Job job;
  const Request& request;
  const Sink& sink;
};

/// Plans the first and the last sizes of each range, and a sample of the others, at once: so a
/// sweep that cannot finish is refused before it starts.
runs::Stage size_stage(std::vector<SizeRange> sizes, ItemJob job);

/// In constant memory.
runs::Stage graph_stage(ItemJob job);

/// For the source, whatever its kind.
runs::Stage source_stage(const ItemJob& job);

/// The boards of the request's file, or else its one start.
std::shared_ptr<LevelReader> open_levels(const Request& request);

/// Gathers the next elements of a stream for one task. `add_next()` returns false at the end, or
/// when the task is full. A damaged element is reported only after those before it have been handed
/// out.
class Batcher {
 public:
  template <class Reader, class AddNext>
  std::uint64_t gather(const Reader& reader, const AddNext& add_next) {
    std::uint64_t count = 0;
    try {
      while (!failure_ && (count == 0 || !reader.would_wait()) && add_next()) ++count;
    } catch (...) {
      failure_ = std::current_exception();
    }
    if (count == 0 && failure_) std::rethrow_exception(failure_);
    return count;
  }

 private:
  std::exception_ptr failure_;
};

/// Where the solutions of a file's boards go. Any thread may call these.
struct SolutionTaker {
  std::function<void(const Game&, const Level&, const Solution&, runs::Rows&)> take;
  /// The memory that taking a board of this game needs. It may refuse the game, by an InputError.
  std::function<double(const Game&)> bytes_for = [](const Game& /*game*/) { return 0; };
  std::function<void(runs::Rows&)> note_missing = [](runs::Rows& /*rows*/) {};
  /// Called before the process exits on a stop, once the best so far is written.
  std::function<void()> finish_on_stop = [] {};
};

/// Solves the boards in batches, with one elimination for each game. A level keeps its game and its
/// start only if the reader keeps details. The reader and the run must outlive the stage.
runs::Stage level_stage(LevelReader& levels, const SolveOptions& options, SolutionTaker taker,
                        const RunOptions& run);

}  // namespace lightsout::requests
