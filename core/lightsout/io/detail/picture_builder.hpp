#pragma once

#include <lightsout/io/detail/text_row.hpp>
#include <lightsout/io/picture.hpp>

namespace lightsout::detail {

/// Collects rows of text into a Picture. A fault throws an InputError with its line and column.
class PictureBuilder {
 public:
  PictureBuilder(const Input& input, std::string_view lit_symbols)
      : input_(input), parser_(lit_symbols), symbols_settled_(!lit_symbols.empty()) {}

  const TextRowParser& parser() const { return parser_; }
  std::size_t rows() const { return rows_; }
  std::size_t first_line() const { return first_line_; }

  void add_row(const TextRow& row, std::size_t line, std::size_t column);
  void add_text(std::string_view text, std::size_t line, std::size_t column);
  /// Starts afresh.
  Picture take();

  [[noreturn]] void fail_at(std::size_t line, std::size_t column, std::string_view cause) const;

 private:
  const Input& input_;
  TextRowParser parser_;
  TextRow row_;
  bool symbols_settled_;
  bool board_has_cross_ = false;
  bool board_has_letter_o_ = false;
  bool seen_hash_ = false;
  bool seen_letter_o_ = false;
  std::size_t first_line_ = 0;
  std::size_t rows_ = 0;
  std::size_t cols_ = 0;
  std::vector<Word> words_;
  // Laid out as `words_` is, up to the last hole.
  std::vector<Word> holes_;
};

}  // namespace lightsout::detail
