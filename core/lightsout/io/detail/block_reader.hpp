// One block of rows, and the lines above it.
//
//   block = {blank | comment | title | rule | size} [header] rows
//   rows  = {[label] row} | row {"/" row}, where a row may stand in [ ], { }, ( ) or | |
#pragma once

#include <lightsout/io/detail/picture_lines.hpp>

namespace lightsout::detail {

/// A line of one or two numbers above a block: its size, its number, or the count of the boards.
struct SizeLine {
  std::vector<std::size_t> numbers;
  std::string text;
  std::size_t line;
  /// Whether an empty line follows, so that it might be a board of one row.
  bool stands_alone;
};

/// What stands above a block.
struct Preamble {
  std::vector<SizeLine> sizes;
  /// The last comment or title, up to its first digit or colon.
  std::optional<std::string> opening;
  /// All of that line, if names are kept.
  std::string title;
  /// The fields of a title directly above the rows.
  std::vector<std::string> header;
  std::size_t header_indent = 0;
  /// Whether `solve` has called the board unsolvable.
  bool unsolvable = false;
  /// Where the first line's bracket stands, if the block is a literal and not rows.
  std::optional<std::size_t> literal;
};

class BlockReader {
 public:
  /// All three must outlive it.
  BlockReader(LineQueue& lines, PictureBuilder& builder, const ReadOptions& options)
      : lines_(lines),
        next_(lines, builder, options),
        builder_(builder),
        parser_(builder.parser()),
        shape_(options.shape),
        keeps_titles_(options.keep_names) {}

  /// Reads up to the next block; nothing if there is none.
  std::optional<Preamble> read_preamble();
  /// Reads a block that is no literal.
  CellBlock read_rows(const Preamble& above);

 private:
  /// The lines among a block's rows that may be read in another way.
  struct Doubts {
    std::vector<std::size_t> rows_above_comments;
    std::size_t rule_line = 0;
    unsigned char rule_symbol = 0;
    /// Of the rows that are not like a rule.
    Symbols symbols;
    /// The first row whose line is not as long as the one above, as if blanks were cells.
    std::size_t uneven_line = 0;
    std::size_t last_length = 0;

    /// `is_bare` if the row has neither brackets nor a label.
    void note(const Line& line, const TextRow& row, bool is_bare);
  };

  bool pass_line(Preamble& above);
  bool is_rule_above(const Preamble& above);
  bool at_board_end() const;
  bool is_double_spaced();
  bool is_rule_in_table();
  Cells parse_row(bool labelled, std::optional<std::uint64_t>& label);
  bool ends_block(const Preamble& above, bool labelled);
  CellBlock read_joined_rows();
  void refuse_doubts(const Doubts& doubts, const Picture& picture) const;

  LineQueue& lines_;
  PictureLines next_;
  PictureBuilder& builder_;
  const TextRowParser& parser_;
  std::optional<Shape> shape_;
  bool keeps_titles_;
  TextRow row_;
  bool had_block_ = false;
  bool had_size_ = false;
  bool had_zeros_ = false;
  // For the message on a file that has nothing else.
  std::string first_title_;
};

}  // namespace lightsout::detail
