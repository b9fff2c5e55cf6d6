// Boards in each of the output formats.
#pragma once

#include <map>
#include <mutex>

#include "experiments/cli/command.hpp"

namespace lightsout::cli {

/// Whether the environment lets a terminal have colours.
bool wants_colour();

class BoardPrinter {
 public:
  /// Throws InputError if an image would go to a terminal.
  BoardPrinter(const Arguments& arguments, Output& output);

  /// Throws InputError if the options do not fit boards of this layout.
  void require_fit(const Layout& layout) const { require_style(style_, layout, format_); }

  Format format() const { return format_; }
  bool makes_images() const { return format_ == Format::png || format_ == Format::pbm; }
  /// What it takes to write a board of this layout, which goes out a row at a time.
  double bytes_for(const Layout& layout) const;

  /// In text, a line for each row; or an image. A PNG's boards are held until the output is
  /// finished, and go in the order of their numbers. Any thread may call it.
  void append(TextBuffer& out, const Layout& layout, const Board& board, std::uint64_t number = 0);

 private:
  void draw_sheet();
  void append_drawn_row(std::string& text, const Layout& layout, const Board& board,
                        std::size_t row) const;

  Output& output_;
  Format format_;
  BoardStyle style_;
  bool terminal_;
  bool colour_;
  std::mutex holding_;
  std::optional<Layout> sheet_layout_;
  std::multimap<std::uint64_t, Board> sheet_;
};

/// Writes boards one after another, each with a number and, in text, a title.
class BoardList {
 public:
  /// The columns are the number's, "presses" if the boards have a count, the board's, and any more.
  /// The key is as in `Output::begin_list`.
  BoardList(const Arguments& arguments, const RunOptions& run, Layout layout,
            const std::vector<std::string_view>& columns, std::string_view key = {});

  const BoardPrinter& printer() const { return printer_; }
  std::uint64_t count() const { return count_; }

  void add_heading(std::string_view text);
  void add(std::string_view title, std::optional<std::uint64_t> presses, const Board& board,
           const ValueObject& more = {});
  /// As `fill_list` does.
  void fill(const std::function<void()>& add_all);

 private:
  Output output_;
  BoardPrinter printer_;
  Layout layout_;
  TableWriter table_;
  TextBuffer out_;
  std::uint64_t count_ = 0;
  bool has_text_ = false;
};

/// Runs `add_all` as `Output::fill` does, and writes what it leaves in `out`. An image of no boards
/// is an answer of no.
void fill_list(Output& output, TextBuffer& out, Format format, const std::uint64_t& count,
               const std::function<void()>& add_all);

/// The key of a pack's boards, in a JSON document.
inline constexpr std::string_view kPackKey = "levels";

/// Writes one value as a line of JSON, or else the text.
void write_report(Output& output, const std::variant<Value, std::string>& report);

}  // namespace lightsout::cli
