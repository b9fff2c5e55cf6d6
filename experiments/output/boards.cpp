#include "experiments/output/boards.hpp"

#include <cstdlib>

#include <fmt/core.h>

#include <lightsout/io/board_text.hpp>
#include <lightsout/io/images.hpp>

#include "experiments/output/status.hpp"

namespace lightsout::cli {
namespace {

bool wants_colour() {
  const char* refusal = std::getenv("NO_COLOR");
  const char* terminal = std::getenv("TERM");
  return (refusal == nullptr || *refusal == 0) &&
         (terminal == nullptr || std::string_view(terminal) != "dumb");
}

}  // namespace

OptionGroup board_output_options() {
  return {
      "Output",
      {kOutputOption,
       {"format", "NAME", "text, csv, json, png or pbm; default: by the extension, else text"}}};
}

BoardPrinter::BoardPrinter(const Arguments& arguments, Output& output)
    : output_(output),
      format_(choose_format(arguments,
                            {Format::text, Format::csv, Format::json, Format::png, Format::pbm})),
      terminal_(output.is_terminal()),
      colour_(terminal_ && wants_colour()) {
  if (terminal_ && makes_images())
    throw InputError("an image cannot go to a terminal; name a file with -o");
}

// The symbols are ones that the reader takes, so a board copied from the screen can be read back.
void BoardPrinter::append_drawn_row(std::string& text, const Layout& layout, const Board& board,
                                    std::size_t row) const {
  for (std::size_t col = 0; col < board.cols(); ++col) {
    if (layout.is_hole(row, col)) {
      text += "_ ";
    } else if (board.get(row, col)) {
      text += colour_ ? "\033[30;103mx \033[0m" : "x ";
    } else {
      text += ". ";
    }
  }
}

void BoardPrinter::append(Rows& rows, const Layout& layout, const Board& board,
                          std::uint64_t number) {
  if (format_ == Format::pbm) {
    return write_pbm(board, [&](std::string_view bytes) { rows.text += bytes, rows.drain(); });
  }
  if (format_ == Format::png) {
    const std::lock_guard lock(holding_);
    if (!sheet_layout_) {
      sheet_layout_ = layout;
      output_.before_finish([this] { finish(); });
    }
    if (sheet_layout_->shape() != layout.shape())
      throw InputError("a PNG holds boards of one size; PBM takes any");
    sheet_.emplace(number, board);
    return;
  }
  constexpr std::size_t kWidestDrawn = 60;
  const bool drawn = format_ == Format::text && terminal_ && board.cols() <= kWidestDrawn;
  const std::string_view between = format_ == Format::text  ? "\n"
                                   : format_ == Format::csv ? "/"
                                                            : "\", \"";
  if (format_ == Format::json) rows.text += "[\"";
  for (std::size_t row = 0; row < board.rows(); ++row) {
    if (row > 0) rows.text += between;
    if (drawn) {
      append_drawn_row(rows.text, layout, board, row);
    } else {
      append_row(rows.text, layout, board, row);
    }
    if (board.rows() * board.cols() > 1 << 20) rows.drain();
  }
  if (format_ != Format::csv) rows.text += format_ == Format::json ? "\"]" : "\n";
}

void BoardPrinter::finish() {
  if (sheet_.empty()) return;
  std::vector<Board> boards;
  for (auto& [number, board] : sheet_) boards.push_back(std::move(board));
  sheet_.clear();
  Rows rows;
  rows.sink = [this](std::string_view bytes) { output_.write(bytes); };
  write_png(*sheet_layout_, boards,
            [&](std::string_view bytes) { rows.text += bytes, rows.drain(); });
  rows.drain(0);
}

BoardList::BoardList(const Arguments& arguments, Layout layout,
                     const std::vector<std::string_view>& columns)
    : output_(arguments),
      printer_(arguments, output_),
      layout_(std::move(layout)),
      table_(printer_.format(), columns) {
  if (printer_.format() == Format::csv) output_.set_header(table_.header());
  rows_.sink = [this](std::string_view text) { output_.write(text); };
}

void BoardList::add_heading(std::string_view text) {
  if (printer_.format() != Format::text) return;
  rows_.text += fmt::format("{}# {}\n", has_text_ ? "\n" : "", text);
  has_text_ = true;
}

void BoardList::add(std::string_view title, std::optional<std::uint64_t> presses,
                    const Board& board) {
  const auto append = [&] { printer_.append(rows_, layout_, board, count_); };
  ++count_;
  if (printer_.format() == Format::csv || printer_.format() == Format::json) {
    Table::Row row = table_.row(rows_.text).number(count_);
    if (presses) row.number(*presses);
    row.written_by(append);
  } else {
    add_heading(fmt::format("{} {}{}", title, count_,
                            presses ? ": " + counted(*presses, "press", "presses") : ""));
    append();
  }
  rows_.drain(output_.is_terminal() ? 0 : 1 << 16);
}

void BoardList::finish() {
  if (printer_.makes_images() && count_ == 0)
    print_message("there is no board to draw, so the output is empty");
  rows_.drain(0);
  output_.finish();
}

std::string counted(std::uint64_t count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", count, count == 1 ? one : many);
}

}  // namespace lightsout::cli
