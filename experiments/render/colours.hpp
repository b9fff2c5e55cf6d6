// Boards mod K in each of the output formats.
#pragma once

#include <map>
#include <mutex>

#include <lightsout/modular/modular.hpp>

#include "experiments/cli/command.hpp"

namespace lightsout::cli {

class ColourPrinter {
 public:
  /// Throws InputError if an image would go to a terminal.
  ColourPrinter(const Arguments& arguments, Output& output, modular::Residue modulus);

  Format format() const { return format_; }
  bool makes_rows() const { return format_ == Format::csv || format_ == Format::json; }

  Value field(const Layout& layout, const modular::Board& board) const {
    return modular::to_value(layout, board, modulus_, format_);
  }
  /// In text, a line for each row. A PNG's boards are held until the output is finished, and go in
  /// the order of their numbers. Any thread may call it.
  void append(TextBuffer& out, const Layout& layout, const modular::Board& board,
              std::uint64_t number);

 private:
  void draw_sheet();

  Output& output_;
  modular::Residue modulus_;
  Format format_;
  BoardStyle style_;
  bool in_colour_;
  std::mutex holding_;
  std::optional<Layout> sheet_layout_;
  std::multimap<std::uint64_t, modular::Board> sheet_;
};

/// Writes boards one after another, as a BoardList does.
class ColourList {
 public:
  /// The columns are the number's, "presses" if the boards have a count, and the board's.
  ColourList(const Arguments& arguments, const RunOptions& run, Layout layout,
             modular::Residue modulus, const std::vector<std::string_view>& columns,
             std::string_view key = {});

  Format format() const { return printer_.format(); }

  void add_heading(std::string_view text);
  void add(std::string_view title, std::optional<std::uint64_t> presses,
           const modular::Board& board);
  void fill(const std::function<void()>& add_all);

 private:
  Output output_;
  ColourPrinter printer_;
  Layout layout_;
  TableWriter table_;
  TextBuffer out_;
  std::uint64_t count_ = 0;
  bool has_text_ = false;
};

/// What solve writes about one board.
class ColourSolutions {
 public:
  ColourSolutions(const Arguments& arguments, Output& output, modular::Residue modulus);

  void write(std::uint64_t number, const modular::Game& game, const modular::Solution& solution,
             TextBuffer& out);

 private:
  void add_text(TextBuffer& out, std::uint64_t number, const modular::Game& game,
                const modular::Solution& solution);
  Value as_json(std::uint64_t number, const modular::Game& game,
                const modular::Solution& solution) const;

  ColourPrinter printer_;
  bool all_;
  bool top_row_;
  TableWriter table_;
};

}  // namespace lightsout::cli
