// Boards in text: blocks of rows between blank lines, or one board to a line with its rows joined
// by '/' or '|'. A title, comments and a size line may stand above a board.
#pragma once

#include <lightsout/io/detail/picture_builder.hpp>
#include <lightsout/io/problem_reader.hpp>

namespace lightsout::detail {

class TextGridReader {
 public:
  TextGridReader(Input& input, std::string_view lit_symbols);

  /// The next board, or nothing at the end. Blocks are joined until there are `least_rows` rows.
  std::optional<Problem> next(std::size_t least_rows = 1);

 private:
  /// A line of one or two numbers, held back until the row under it shows what it is.
  struct Heading {
    std::string text;
    std::size_t line;
    std::size_t first;
    std::size_t second;
  };

  bool read_line(std::string_view line);
  bool pass_comment(std::string_view line);
  bool is_comment(std::string_view line) const;
  bool hold_heading(std::string_view line);
  void settle_heading(std::size_t next_row_cells);
  Problem take_board();

  Input& input_;
  PictureBuilder builder_;
  TextRow row_;
  std::optional<Heading> heading_;
  std::string heading_opening_;
  std::size_t promised_rows_ = 0;
  bool block_ended_ = false;
  // What the headings of this board and of the next one say.
  bool unsolvable_ = false;
  bool next_unsolvable_ = false;
};

}  // namespace lightsout::detail
