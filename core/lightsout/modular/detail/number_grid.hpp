// Rows of numbers in text.
//
//   file    = {heading | comment | block | literal}
//   block   = rows on lines of their own, or on one line between '/'
//   row     = digits, each a cell; or numbers between ';', ',' or blanks
//   literal = [name "="] [call "("] lists in brackets, as JSON, Python, Sage and MATLAB write them
#pragma once

#include <deque>

#include <lightsout/io/input.hpp>
#include <lightsout/modular/board.hpp>

namespace lightsout::modular {

struct NumberGrid {
  static constexpr std::int64_t kHole = INT64_MIN;

  struct Row {
    std::vector<std::int64_t> cells;
    std::size_t line;
  };

  /// At least one. They may differ in length.
  std::vector<Row> rows;
  /// Whether it is one list in brackets, which says nothing of rows.
  bool is_list = false;
  /// Whether a row ends in a separator, which may stand before an empty cell.
  bool has_empty_column = false;
  /// Whether the comment above it says what `lightsout solve` says of a witness.
  bool is_witness = false;
};

/// What a cell may hold.
struct CellRange {
  /// For a board, a cell is below it. Otherwise it is any integer, and one past 64 bits is reduced.
  std::optional<Residue> modulus;
  bool is_board;
};

/// Throws an InputError, with the cause alone, unless the word is such a cell.
std::int64_t parse_cell(std::string_view word, const CellRange& range);

/// A fault throws an InputError that names its line. The input must outlive the reader.
class NumberGridReader {
 public:
  /// In a field of a table or of an object, there are no headings, and messages name no column.
  NumberGridReader(Input& input, const CellRange& range, bool is_field = false)
      : input_(input), range_(range), is_field_(is_field) {}

  /// Nothing at the end.
  std::optional<NumberGrid> next();

 private:
  void read_line(std::string_view text);
  void read_comment(std::string_view text);
  void read_rows(std::string_view text);
  void add_row(std::string_view text);
  void add_cell(std::string_view word);
  void read_literal(std::string_view text);
  std::string_view read_string(std::string_view text);
  void end_row();
  void end_list_of_cells();
  void end_block();
  [[noreturn]] void fail(std::string_view part, std::string_view cause) const;

  Input& input_;
  CellRange range_;
  bool is_field_;
  std::string_view line_;
  std::deque<NumberGrid> done_;
  NumberGrid block_;
  NumberGrid::Row row_{};
  std::uint64_t held_cells_ = 0;
  // Whether a header has said that each row starts with its label.
  bool has_labels_ = false;
  // If that header has numbers, its first.
  std::optional<std::uint64_t> first_label_;
  // For each open bracket, whether it has held a row, and so is a board.
  std::vector<bool> holds_rows_;
};

/// Throws an InputError that names the first row of another length than the one before it.
void require_rectangle(const NumberGrid& grid, const std::string& name);

}  // namespace lightsout::modular
