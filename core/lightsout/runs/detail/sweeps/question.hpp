// The one path of a sweep: a source yields items, a question answers each, and a writer makes the
// row. A question knows nothing of sizes, streams, files or formats.
#pragma once

#include <lightsout/runs/detail/sweeps/row_writer.hpp>
#include <lightsout/runs/detail/sweeps/runner.hpp>

namespace lightsout::runs {

struct Item {
  // An aggregate would be filled with zeros first, which costs more than a small question does.
  template <class MakePuzzle>
  Item(std::uint64_t its_number, const Shape& its_shape, const MakePuzzle& make_puzzle)
      : number(its_number), shape(its_shape), puzzle(make_puzzle()) {}

  std::uint64_t number;
  Shape shape;
  Puzzle puzzle;
  /// Set if the question needs it.
  std::optional<Game> game;
  std::string_view text;
  /// As in an ItemName.
  std::uint64_t term = 0;
  const LongSize* long_size = nullptr;
};

struct ItemPlan : Plan {
  ItemPlan(const Plan& plan, bool is_joint = false) : Plan(plan), joint(is_joint) {}

  /// As in a Task.
  bool joint;
};

struct Reply {
  /// With none, the item has no row. Those at the end may be missing.
  ValueList values = {};
  /// Anything but `done` keeps the row out of a b-file, which cannot mark it.
  Status status = Status::done;
  /// If there is one, it follows the item's name.
  std::string message = {};
  /// The rows after the first, if the Columns allow those.
  std::vector<ValueList> more_rows = {};

  void add_row(ValueList row) {
    (values.empty() ? values : more_rows.emplace_back()) = std::move(row);
  }
};

struct Question {
  Columns columns;
  /// For an announcement, as in "solving".
  std::string_view work;
  /// What a puzzle will take. It throws if the puzzle is invalid or cannot be done.
  std::function<ItemPlan(const Puzzle&)> plan;
  /// If it passes the time limit, or meets one that the plan could not foresee, that is reported
  /// and the sweep goes on.
  std::function<Reply(Item&, const Context&)> answer;
  bool needs_game = false;
  /// What that report says of the item.
  std::string_view when_stopped = "has no row";
  bool may_be_joint = false;
  /// A graph with this many vertices runs with no other beside it.
  std::size_t large_graph = 8192;
};

/// A question, with where its rows go.
struct ItemJob {
  /// A size that will be refused as hopeless takes no time.
  ItemPlan plan_at(const Shape& shape) const;
  void answer(Item&& item, const Context& context, Rows& rows) const;

  Question question;
  const SweepSetting& setting;
  const RowWriter& table;
  /// One for each size, if the sizes only stand for them.
  std::span<const LongSize> long_sizes = {};
};

/// Plans the first and the last sizes of each range, and a sample of the others, at once: so a
/// sweep that cannot finish is refused before it starts.
Stage size_stage(std::vector<SizeRange> sizes, ItemJob job);

using UseStages = std::function<Status(const Stages&)>;

/// Makes the stage for the source, whatever its kind, and has it used.
Status ask_of_source(Question question, const SweepSetting& setting, const UseStages& use);

/// Whether solve's presses are used where no column can say that they are not the fewest.
bool goes_by_presses(const SweepSetting& setting);

/// Each question's file has one.
Status ask(const NullityQuestion& asked, const SweepSetting& setting, const UseStages& use);
Status ask_of_long_strips(const NullityQuestion& asked, const SweepSetting& setting,
                          const UseStages& use);
Status ask(const MinimalQuestion& asked, const SweepSetting& setting, const UseStages& use);
Status ask(const UnreachableQuestion& asked, const SweepSetting& setting, const UseStages& use);
Status ask(const WorstQuestion& asked, const SweepSetting& setting, const UseStages& use);
Status ask(const DepthsQuestion& asked, const SweepSetting& setting, const UseStages& use);
Status ask(const ReachQuestion& asked, const SweepSetting& setting, const UseStages& use);
Status ask(const SolveQuestion& asked, const SweepSetting& setting, const UseStages& use);
Status ask(const KernelQuestion& asked, const SweepSetting& setting, const UseStages& use);

/// The modular component's part in a sweep. It is handed over as a value, so that this library does
/// not link that one.
struct ModularSweeps {
  /// The games for the setting's source, which say only what cells there are.
  GameSpec (*frames_of)(GameSpec);
  Status (*ask)(const Sweep&, const SweepSetting&, const UseStages&);
};

}  // namespace lightsout::runs
