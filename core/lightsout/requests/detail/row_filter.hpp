#pragma once

#include <lightsout/io/table.hpp>

namespace lightsout::requests {

/// Throws an InputError that names the option and lists the columns.
std::size_t column_named(std::span<const std::string_view> columns, std::string_view name,
                         std::string_view option);

/// Conditions between commas, each a column, one of = != < <= > >=, and then a number, true, false
/// or another column. An empty field meets no condition.
class RowFilter {
 public:
  /// Throws InputError. An empty text keeps every row.
  RowFilter(std::string_view text, std::span<const std::string_view> columns);

  /// Whether the conditions name this column.
  static bool tests(std::string_view text, std::string_view column);

  /// Throws InputError if a condition compares a text.
  bool keeps(std::span<const Value> row) const;

 private:
  struct Condition {
    std::string text;
    std::size_t column;
    bool if_less, if_equal, if_greater;
    std::optional<std::size_t> other_column;
    Value constant;
  };

  std::vector<Condition> conditions_;
};

}  // namespace lightsout::requests
