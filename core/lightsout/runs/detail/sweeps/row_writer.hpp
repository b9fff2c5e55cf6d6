#pragma once

#include <lightsout/runs/detail/store/rows.hpp>
#include <lightsout/runs/detail/sweeps/long_sizes.hpp>
#include <lightsout/runs/detail/sweeps/row_filter.hpp>
#include <lightsout/runs/detail/sweeps/setting.hpp>
#include <lightsout/runs/detail/sweeps/size_order.hpp>

namespace lightsout::runs {

/// A question's own columns.
struct Columns {
  std::vector<std::string_view> names;
  /// The one that a b-file gets.
  std::size_t for_bfile;
  /// Whether an item may have several rows.
  bool repeats = false;
};

/// What a row starts with. A graph's shape is one row of its vertices.
struct ItemName {
  std::uint64_t number;  ///< from 1; 0 for a size
  Shape shape;
  std::string_view text = {};
  /// See `term_at`.
  std::uint64_t term = 0;
  /// If set, the shape only stands for it.
  const LongSize* long_size = nullptr;
};

/// Puts an item's name before its values, and writes the rows that are kept in the form asked for.
/// The name is rows, cols and perhaps layers; or side; or graph and vertices.
class RowWriter {
 public:
  /// With no sizes, the items are graphs. Throws InputError if the options do not fit the table.
  RowWriter(const SweepSetting& setting, const std::vector<SizeRange>& sizes,
            const Columns& columns);

  std::string header() const { return table_ ? table_->header() : ""; }
  const std::vector<std::string_view>& columns() const { return written_columns_; }
  /// Whether a row that ended so can be written. Only a whole table can mark a bound.
  bool can_show(Status status) const;

  void add(Rows& rows, const ItemName& item, std::span<const Value> values) const;
  /// The same for a table of one number an item.
  void add(Rows& rows, const ItemName& item, std::uint64_t value) const;
  /// In place of an item's row.
  void add_gap(Rows& rows) const;

 private:
  /// B-files, terms and tallies are finished by the last step.
  enum class Form { table, bfile, terms, tally, graph6 };
  using Numbers = std::array<std::uint64_t, 5>;

  void validate(const SweepSetting& setting, const Columns& columns) const;
  std::size_t name_item(const ItemName& item, Numbers& numbers) const;
  std::uint64_t bfile_index(const ItemName& item) const;
  void add_any(Rows& rows, const ItemName& item, std::span<const Value> values) const;
  void add_to_bfile(Rows& rows, const ItemName& item, const Value& value) const;

  Form form_;
  bool by_size_;
  bool by_side_;
  bool solids_;
  bool formula_;
  bool echo_;
  std::vector<std::string_view> columns_;
  RowFilter filter_;
  // Whether a row is its name and one number, with nothing to decide.
  bool is_simple_;
  std::optional<BfileIndex> index_;
  // Those of a b-file or a tally.
  std::vector<std::size_t> chosen_;
  std::vector<std::string_view> written_columns_;
  std::optional<TableWriter> table_;
};

}  // namespace lightsout::runs
