// Boards in text: blocks of rows between blank lines, or one board to a line with its rows joined
// by '/' or '|'. A title, comments and a size line may stand above a board.
#pragma once

#include <lightsout/io/detail/text_row.hpp>
#include <lightsout/io/picture.hpp>

namespace lightsout::detail {

class TextGridReader {
 public:
  TextGridReader(Input& input, std::string_view lit_symbols);

  /// The next board, or nothing at the end. Blocks are joined until there are `least_rows` rows.
  std::optional<Picture> next(std::size_t least_rows = 1);

 private:
  /// A line of one or two numbers, held back until the row under it shows what it is.
  struct Heading {
    std::string text;
    std::size_t line;
    std::size_t first;
    std::size_t second;
  };

  bool read_line(std::string_view line);
  bool is_comment(std::string_view line) const;
  bool hold_heading(std::string_view line);
  void settle_heading(std::size_t next_row_cells);
  void add_row(const TextRow& row, std::size_t line, std::size_t column);
  [[noreturn]] void fail_at(std::size_t line, std::size_t column, std::string_view cause) const;
  Picture take_picture();

  Input& input_;
  TextRowParser parser_;
  bool symbols_settled_;
  TextRow row_;

  std::optional<Heading> heading_;
  std::size_t promised_rows_ = 0;
  std::size_t first_line_ = 0;
  std::size_t rows_ = 0;
  std::size_t cols_ = 0;
  bool block_ended_ = false;
  bool seen_hash_ = false;
  bool seen_letter_o_ = false;
  std::vector<Word> words_;
  std::vector<std::pair<std::size_t, std::size_t>> holes_;
};

}  // namespace lightsout::detail
