#pragma once

#include <lightsout/puzzle/size_range.hpp>
#include <lightsout/runs/detail/store/rows.hpp>

namespace lightsout::runs {

/// A question's own columns.
struct Columns {
  std::vector<std::string_view> names;
  /// The one that a b-file gets.
  std::size_t for_bfile;
};

/// What a row starts with. A graph's shape is one row of its vertices.
struct ItemName {
  std::uint64_t number;  ///< from 1; 0 for a size
  Shape shape;
  std::string_view text = {};
};

/// Puts an item's name before its values: rows, cols and perhaps layers; or graph and vertices; or
/// in a b-file just n.
class RowWriter {
 public:
  /// With no format, rows stay values; with no sizes, the items are graphs. Throws InputError if a
  /// b-file would have no single index n.
  RowWriter(std::optional<Format> format, const std::vector<SizeRange>& sizes,
            const Columns& columns, bool echo = false);

  bool is_bfile() const { return is_bfile_; }
  std::string header() const { return table_ ? table_->header() : ""; }
  const std::vector<std::string_view>& columns() const { return columns_; }

  void add(Rows& rows, const ItemName& item, std::span<const Value> values) const;
  /// The same for a table of one number an item.
  void add(Rows& rows, const ItemName& item, std::uint64_t value) const;

 private:
  std::size_t name_item(const ItemName& item, std::span<std::uint64_t> numbers) const;
  void add_any(Rows& rows, const ItemName& item, std::span<const Value> values) const;

  bool is_bfile_;
  bool by_size_;
  bool solids_;
  bool echo_;
  std::uint64_t Shape::*index_;
  std::size_t bfile_column_;
  std::vector<std::string_view> columns_;
  std::optional<TableWriter> table_;
};

}  // namespace lightsout::runs
