#include "experiments/render/boards.hpp"

#include <cstdlib>

#include <fmt/core.h>

namespace lightsout::cli {

bool wants_colour() {
  const char* refusal = std::getenv("NO_COLOR");
  const char* terminal = std::getenv("TERM");
  return (refusal == nullptr || *refusal == 0) &&
         (terminal == nullptr || std::string_view(terminal) != "dumb");
}

BoardPrinter::BoardPrinter(const Arguments& arguments, Output& output)
    : output_(output),
      format_(choose_format(arguments,
                            {Format::text, Format::csv, Format::json, Format::png, Format::pbm})),
      style_{arguments.has("net"), arguments.has("numbered")},
      terminal_(output.is_terminal()),
      colour_(terminal_ && wants_colour()) {
  if (terminal_ && makes_images())
    throw InputError("an image cannot go to a terminal; name a file with -o");
}

double BoardPrinter::bytes_for(const Layout& layout) const {
  const auto cols = static_cast<double>(layout.cols());
  if (format_ == Format::png) return board_bytes(layout) + cols;
  return format_ == Format::pbm ? cols / 4 : 2 * cols;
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

void BoardPrinter::append(TextBuffer& out, const Layout& layout, const Board& board,
                          std::uint64_t number) {
  if (format_ == Format::pbm) {
    return write_pbm(board, [&](std::string_view bytes) { out.text += bytes, out.drain(); });
  }
  if (format_ == Format::png) {
    const std::lock_guard lock(holding_);
    if (!sheet_layout_) {
      sheet_layout_ = layout;
      output_.before_finish([this] { draw_sheet(); });
    }
    if (sheet_layout_->shape() != layout.shape())
      throw InputError("a PNG holds boards of one size; PBM takes any");
    sheet_.emplace(number, board);
    return;
  }
  if (style_.net || is_polygon(layout.figure()) ||
      (terminal_ && layout.figure() != Figure::rectangle)) {
    out.text += terminal_ ? to_net_text(layout, board, ".", colour_ ? "\033[30;103mx\033[0m" : "x")
                          : to_net_text(layout, board);
    return;
  }
  constexpr std::size_t kWidestDrawn = 60;
  for (std::size_t row = 0; row < board.rows(); ++row) {
    terminal_&& board.cols() <= kWidestDrawn ? append_drawn_row(out.text, layout, board, row)
                                             : append_row(out.text, layout, board, row);
    out.text += '\n';
    if (board.rows() * board.cols() > 1 << 20) out.drain();
  }
}

void BoardPrinter::draw_sheet() {
  if (sheet_.empty()) return;
  std::vector<Board> boards;
  for (auto& [number, board] : sheet_) boards.push_back(std::move(board));
  sheet_.clear();
  TextBuffer out;
  out.sink = [this](std::string_view bytes) { output_.write(bytes); };
  write_png(*sheet_layout_, boards, style_,
            [&](std::string_view bytes) { out.text += bytes, out.drain(); });
  out.drain(0);
}

BoardList::BoardList(const Arguments& arguments, const RunOptions& run, Layout layout,
                     const std::vector<std::string_view>& columns, std::string_view key)
    : output_(run),
      printer_(arguments, output_),
      layout_(std::move(layout)),
      table_(printer_.format(), columns) {
  printer_.require_fit(layout_);
  output_.begin_list(printer_.format(), key);
  if (printer_.format() == Format::csv) output_.set_header(table_.header());
  out_.sink = [this](std::string_view text) { output_.write(text); };
}

void BoardList::add_heading(std::string_view text) {
  if (printer_.format() != Format::text) return;
  out_.text += fmt::format("{}# {}\n", has_text_ ? "\n" : "", text);
  has_text_ = true;
}

void BoardList::add(std::string_view title, std::optional<std::uint64_t> presses,
                    const Board& board, const ValueObject& more) {
  ++count_;
  if (printer_.format() == Format::csv || printer_.format() == Format::json) {
    const BoardView view{&layout_, &board};
    ValueList row = presses ? ValueList{count_, *presses, view} : ValueList{count_, view};
    for (const auto& [name, value] : more) row.push_back(value);
    table_.append(out_, row);
  } else {
    std::string heading = fmt::format("{} {}{}", title, count_,
                                      presses ? ": " + counted(*presses, "press", "presses") : "");
    for (const auto& [name, value] : more) {
      const auto* view = std::get_if<BoardView>(&value);
      heading += fmt::format(
          "; {} {}", name,
          view != nullptr ? to_text(*view->layout, *view->board) : std::get<std::string>(value));
    }
    add_heading(heading);
    printer_.append(out_, layout_, board, count_);
  }
  output_.append(out_.text);
  out_.text.clear();
}

void BoardList::fill(const std::function<void()>& add_all) {
  fill_list(output_, out_, printer_.format(), count_, add_all);
}

void fill_list(Output& output, TextBuffer& out, Format format, const std::uint64_t& count,
               const std::function<void()>& add_all) {
  output.fill([&] {
    add_all();
    out.drain(1);
  });
  if (count == 0 && (format == Format::png || format == Format::pbm))
    throw Failure{Status::answer_is_no, "there is no board to draw, so no image is written"};
}

void write_report(Output& output, const std::variant<Value, std::string>& report) {
  TextBuffer json;
  if (const Value* value = std::get_if<Value>(&report)) append_json_line(json, *value);
  output.write(json.text.empty() ? std::get<std::string>(report) : json.text);
  output.finish();
}

}  // namespace lightsout::cli
