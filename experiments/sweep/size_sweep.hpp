// A sweep with a row for each size.
#pragma once

#include <lightsout/io/sizes.hpp>
#include <lightsout/solve/method.hpp>

#include "experiments/cli/resources.hpp"
#include "experiments/output/table.hpp"
#include "experiments/sweep/stage.hpp"

namespace lightsout::cli {

/// A table whose rows start with a size: rows, cols and perhaps layers, or in a b-file just n.
class SizeTable {
 public:
  /// A b-file gets only `bfile_column`. Throws InputError if the sizes have no single index n.
  SizeTable(Format format, const std::vector<SizeRange>& sizes,
            const std::vector<std::string_view>& columns, std::string_view bfile_column);

  const Table& table() const { return table_; }
  /// A row with the size filled in.
  Table::Row row(std::string& out, const Shape& shape) const;

 private:
  bool solids_;
  std::uint64_t Shape::*index_;  // Null unless this is a b-file.
  Table table_;
};

struct SizePlan : Plan {
  SizePlan(const Plan& plan, bool is_joint = false) : Plan(plan), joint(is_joint) {}

  /// As in a Task.
  bool joint;
};

struct SizeJob {
  /// What a size will take. It throws if the size is invalid or cannot be done.
  std::function<SizePlan(const Shape&)> plan;
  /// Appends the size's row. If it passes the time limit, or meets a limit that the plan could
  /// not foresee, that is reported and the sweep goes on.
  std::function<void(const Shape&, const Context&, Rows&)> run;
  /// What that report says of the size.
  std::string_view when_stopped = "has no row";
  /// Whether a plan can be joint.
  bool may_be_joint = false;
};

/// Plans the first and the last sizes of each range, and a sample of the others, at once: so a
/// sweep that cannot finish is refused before it starts.
Stage size_stage(std::vector<SizeRange> sizes, SizeJob job, const Resources& resources);

}  // namespace lightsout::cli
