#pragma once

#include <lightsout/io/detail/text_row.hpp>
#include <lightsout/io/input.hpp>
#include <lightsout/io/picture.hpp>

namespace lightsout::detail {

/// Rows of cells as a file gives them. The size of the boards may yet cut them up.
struct CellBlock {
  Picture picture;
  /// As in TextRow, where every row agrees.
  std::size_t group = 0;
  std::size_t empty_columns = 0;
  /// Whether it is one list of cells in brackets, which says nothing of rows.
  bool is_list = false;
  /// Whether its rows were joined on one line, so that it is surely one board.
  bool is_joined = false;
};

/// Collects rows of text into a CellBlock, and refuses symbols that could mean two things. A fault
/// throws an InputError with its line and column.
class PictureBuilder {
 public:
  PictureBuilder(const Input& input, std::string_view lit_symbols)
      : input_(input), parser_(lit_symbols) {}

  const TextRowParser& parser() const { return parser_; }
  std::size_t rows() const { return rows_; }
  std::size_t first_line() const { return first_line_; }
  /// Of the rows so far; between blocks, of the last one.
  std::size_t cols() const { return cols_; }
  /// The symbols of the rows so far, and the stray ones of the whole file.
  const Symbols& symbols() const { return symbols_; }
  const Symbols& strays() const { return strays_; }

  void add_row(const TextRow& row, std::size_t line, std::size_t column);
  void add_text(std::string_view text, std::size_t line, std::size_t column);
  /// Adds the rows between any of the `joiners`.
  void add_joined(std::string_view text, std::string_view joiners, std::size_t line,
                  std::size_t column);
  /// Starts afresh.
  CellBlock take();

  [[noreturn]] void fail_at(std::size_t line, std::size_t column, std::string_view cause) const;

 private:
  void check_symbols(std::size_t line, std::size_t column) const;
  void settle_doubtful_cells();

  const Input& input_;
  TextRowParser parser_;
  TextRow row_;
  Symbols symbols_;
  Symbols strays_;
  bool seen_hash_ = false;
  bool seen_letter_o_ = false;
  bool doubtful_is_off_ = false;
  std::size_t first_line_ = 0;
  std::size_t rows_ = 0;
  std::size_t cols_ = 0;
  std::size_t group_ = 0;
  std::size_t empty_columns_ = 0;
  std::vector<Word> words_;
  // Laid out as `words_` is, up to the last one.
  std::vector<Word> holes_;
  std::vector<Word> doubtful_;
};

[[noreturn]] void fail_at(const Input& input, std::size_t line, std::size_t column,
                          std::string_view cause);

}  // namespace lightsout::detail
