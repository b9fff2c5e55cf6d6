// Telling the lines of a picture's rows from those around them, by the lines that follow.
#pragma once

#include <lightsout/io/detail/line_queue.hpp>
#include <lightsout/io/detail/picture_builder.hpp>
#include <lightsout/io/problem_reader.hpp>

namespace lightsout::detail {

/// The part of a line that holds cells.
struct Cells {
  std::string_view text;
  std::size_t column = 1;
  bool in_brackets = false;
};

/// Each question is about the next line. The queue, the builder and the options must outlive it.
class PictureLines {
 public:
  PictureLines(LineQueue& lines, const PictureBuilder& builder, const ReadOptions& options)
      : lines_(lines), builder_(builder), parser_(builder.parser()), options_(options) {}

  /// A line without the brackets, the bars or R's label around its cells. It lasts until the next
  /// call.
  Cells cells_of(const Line& line);

  /// The first line under the next one that is not empty, or null.
  const Line* line_under();

  /// Whether the line is one or two numbers, and not a row: "10" is a size above a row of ten
  /// cells, and a row above a row of two.
  bool is_size(bool starts_file);

  /// Whether the line is a title, or numbers the columns. Throws InputError if it shows that a
  /// matrix was printed in parts.
  bool is_heading();

  /// Throws InputError if the line, a title, ends with what could be the first row.
  void require_no_row_in_title();

  /// Whether the rows under this header, which has `indent` blanks before it, start with labels.
  bool has_row_labels(const std::vector<std::string>& header, std::size_t indent);

  [[noreturn]] void refuse_wrapped_columns();

 private:
  TextRow first_row_of(const Line& line);
  bool numbers_the_columns();
  bool is_title();

  LineQueue& lines_;
  const PictureBuilder& builder_;
  const TextRowParser& parser_;
  const ReadOptions& options_;
  std::string buffer_;
};

}  // namespace lightsout::detail
