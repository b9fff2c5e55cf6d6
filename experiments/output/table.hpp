// Rows of named values, in each of the formats.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "experiments/output/format.hpp"

namespace lightsout::cli {

class Table {
 public:
  /// A b-file has no header, and its caller gives it two columns.
  Table(Format format, const std::vector<std::string_view>& columns);

  Format format() const { return format_; }
  const std::string& header() const { return header_; }

  /// Appends one row to a string. Give it a value for each column, in order.
  class Row {
   public:
    Row(const Table& table, std::string& out) : table_(table), out_(out) {}

    Row& number(std::uint64_t value);
    Row& text(std::string_view value);
    /// A whole number of any length, or an expression for one.
    Row& count(std::string_view value);
    Row& truth(bool value) { return add(value ? "true" : "false"); }
    /// `append` adds the value to the string, already encoded.
    template <class Append>
    Row& written_by(const Append& append) {
      open(SIZE_MAX);
      append();
      return close();
    }
    void leave_rest_empty();

   private:
    void open(std::size_t length);
    Row& close();
    Row& add(std::string_view encoded);

    const Table& table_;
    std::string& out_;
    std::size_t column_ = 0;
  };

  Row row(std::string& out) const { return {*this, out}; }

 private:
  struct Column {
    std::string before;
    std::size_t width;
  };

  Format format_;
  std::vector<Column> columns_;
  std::string header_;
};

/// The text in quotes, as JSON has it.
std::string json_string(std::string_view text);

}  // namespace lightsout::cli
