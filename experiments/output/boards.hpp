// Boards in each of the output formats.
#pragma once

#include <map>
#include <mutex>

#include <lightsout/puzzle/layout.hpp>

#include "experiments/output/output.hpp"
#include "experiments/output/rows.hpp"
#include "experiments/output/table.hpp"

namespace lightsout::cli {

OptionGroup board_output_options();

class BoardPrinter {
 public:
  /// Throws InputError if an image would go to a terminal.
  BoardPrinter(const Arguments& arguments, Output& output);

  Format format() const { return format_; }
  bool makes_images() const { return format_ == Format::png || format_ == Format::pbm; }

  /// In text, a line for each row; in CSV, a field; in JSON, a list of rows; or an image. A PNG's
  /// boards are held until this or the output is finished, and go in the order of their numbers.
  /// Any thread may call it.
  void append(Rows& rows, const Layout& layout, const Board& board, std::uint64_t number = 0);

  void finish();

 private:
  void append_drawn_row(std::string& text, const Layout& layout, const Board& board,
                        std::size_t row) const;

  Output& output_;
  Format format_;
  bool terminal_;
  bool colour_;
  std::mutex holding_;
  std::optional<Layout> sheet_layout_;
  std::multimap<std::uint64_t, Board> sheet_;
};

/// Writes boards one after another, each with a number and, in text, a title.
class BoardList {
 public:
  /// The columns are the number's, "presses" if the boards have a count, and the board's.
  BoardList(const Arguments& arguments, Layout layout,
            const std::vector<std::string_view>& columns);

  void add_heading(std::string_view text);
  void add(std::string_view title, std::optional<std::uint64_t> presses, const Board& board);
  void finish();

 private:
  Output output_;
  BoardPrinter printer_;
  Layout layout_;
  Table table_;
  Rows rows_;
  std::uint64_t count_ = 0;
  bool has_text_ = false;
};

/// As in "1 press" and "2 presses".
std::string counted(std::uint64_t count, std::string_view one, std::string_view many);

}  // namespace lightsout::cli
