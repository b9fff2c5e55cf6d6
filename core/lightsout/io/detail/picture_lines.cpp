#include <algorithm>

#include <lightsout/base/detail/text.hpp>
#include <lightsout/io/detail/blocks.hpp>
#include <lightsout/io/detail/decimal.hpp>
#include <lightsout/io/detail/headings.hpp>
#include <lightsout/io/detail/lines.hpp>
#include <lightsout/io/detail/picture_lines.hpp>

namespace lightsout::detail {

namespace {

// The most lines that are looked past.
constexpr std::size_t kFarthest = 1000;

// As in "row,0,1" or "id,c1,c2". But "NaN,0,1" is a row with a slip in it.
bool names_the_corner(std::span<const std::string_view> labels) {
  if (labels.size() < 3 || labels[0].empty() || !is_letter(labels[0][0]) || count_up(labels) ||
      !count_up(labels.subspan(1)))
    return false;
  const std::string name = to_lower(labels[0]);
  return labels.size() > 3 || !is_digit(labels[1][0]) || name == "row" || name == "id" ||
         name == "index" || name.starts_with("unnamed");
}

}  // namespace

Cells PictureLines::cells_of(const Line& line) {
  const std::string_view text = trim(line.text);
  const auto column = static_cast<std::size_t>(text.data() - line.text.data()) + 1;
  const std::size_t bar = text.find('|');
  const bool is_framed = text.size() >= 3 && bar == 0 && text.back() == '|';
  // Bars join rows, unless the board's size says that "1|0|1" is one row.
  const bool bars_part_cells = bar != npos && options_.shape && options_.shape->cols > 1 &&
                               text.find('/') == npos &&
                               parser_.parse(text.substr(0, bar)).cells == 1;
  if (is_framed || bars_part_cells) {
    buffer_ = is_framed ? text.substr(1, text.size() - 2) : text;
    std::ranges::replace(buffer_, '|', ',');
    return {buffer_, column + (is_framed ? 1 : 0)};
  }
  const std::size_t kind = text.empty() ? npos : std::string_view("[{(").find(text[0]);
  const std::size_t end = kind == npos ? npos : text.find_first_of("[{(]});\"'", 1);
  if (end == npos || text[end] != "]})"[kind] || options_.format == BoardFormat::json)
    return {line.text};
  const std::string_view inside = text.substr(1, end - 1);
  const std::string_view after = text.substr(end + 1);
  const std::string_view note =
      after.substr(std::min(after.find_first_not_of(" \t,;"), after.size()));
  const bool ends_line =
      note.empty() || (is_comment(note) && to_lower(note).find("transpose") == npos);
  if (ends_line && !is_empty_line(inside) && inside[0] != ',') return {inside, column + 1, true};
  // R labels its rows [1,] [2,].
  if (inside.ends_with(',') && parse_digits(inside.substr(0, inside.size() - 1)))
    return {after, column + end + 1};
  return {line.text};
}

const Line* PictureLines::line_under() {
  std::size_t ahead = 1;
  while (ahead < kFarthest && lines_.peek(ahead) != nullptr &&
         is_empty_line(lines_.peek(ahead)->text))
    ++ahead;
  return lines_.peek(ahead);
}

TextRow PictureLines::first_row_of(const Line& line) {
  const std::string_view cells = cells_of(line).text;
  return parser_.parse(cells.substr(0, cells.find_first_of("/|")));
}

bool PictureLines::is_size(bool starts_file) {
  const Line& line = *lines_.peek();
  if (line.text.size() > 64) return false;
  const auto is_bits = [](const Line* some) {
    return some != nullptr &&
           std::ranges::all_of(some->text, [](char c) { return (c | 1) == '1'; });
  };
  if (const std::size_t width = line.text.size();
      is_bits(&line) && (line.text[0] == '0' || (width > 3 && width == builder_.cols()) ||
                         (is_bits(lines_.peek(1)) && lines_.peek(1)->text.size() == width)))
    return false;
  const std::vector<std::size_t> numbers = size_numbers(line.text);
  if (numbers.empty() || std::ranges::count(numbers, 0) > 0) return false;
  const TextRow row = parser_.parse(line.text);
  const bool draws_in_digits = parser_.lit_symbols().find_first_of("23456789") != npos;
  if (row.fault || (row.stray_cells > 0 && std::ranges::none_of(parser_.lit_symbols(), is_digit)))
    return line_under() != nullptr;

  const Line* next = lines_.peek(1);
  if (next == nullptr) return false;
  if (is_empty_line(next->text)) {
    // A row alone is a board, unless it could count the boards or measure the next one.
    const std::optional<Shape>& shape = options_.shape;
    const bool is_board =
        shape && (row.cells == shape->cols || row.cells == board_rows(*shape) * shape->cols);
    const bool may_count = starts_file && numbers.size() == 1 && (shape || numbers[0] <= 100);
    if (is_board || !(may_count || (row.stray_cells > 0 && !draws_in_digits))) return false;
    next = line_under();
    if (next == nullptr || shape) return next != nullptr;
  }
  for (std::size_t ahead = 2; ahead < kFarthest && is_picture_comment(next->text, parser_);
       ++ahead) {
    next = lines_.peek(ahead);
    if (next == nullptr || is_empty_line(next->text)) return false;
  }
  const TextRow under = first_row_of(*next);
  if (numbers == std::vector<std::size_t>{1} && !under.is_plain()) return true;
  // Under --on 1, "2 2" could be cells, but not above a picture in 0 and 1.
  const bool is_foreign =
      row.stray_cells > 0 && !draws_in_digits && under.is_plain() && under.symbols['0'];
  return !under.fault && (under.cells != row.cells || is_foreign);
}

void PictureLines::refuse_wrapped_columns() {
  builder_.fail_at(lines_.peek()->number, 1,
                   "the columns of a wide matrix seem to be printed in parts; save it as CSV");
}

bool PictureLines::is_heading() {
  const std::string_view text = trim(lines_.peek()->text);
  if ((text.starts_with("Columns ") &&
       (text.find(" through ") != npos || text.find(" and ") != npos)) ||
      (text.starts_with("[,") && !text.starts_with("[,1]")))
    refuse_wrapped_columns();
  if (text.find("Form=") != npos) {
    builder_.fail_at(lines_.peek()->number, 1,
                     "this is Mathematica's display of a matrix; print its InputForm");
  }
  return numbers_the_columns() || is_title();
}

void PictureLines::require_no_row_in_title() {
  const std::string_view text = lines_.peek()->text;
  const std::size_t mark = text.find_last_of(":=");
  if (mark == npos) return;
  const TextRow row = parser_.parse(text.substr(mark + 1));
  // "Level: 10" is a title.
  if (!row.is_plain() || row.cells < 3) return;
  if (const Line* next = lines_.peek(1);
      next != nullptr && first_row_of(*next).cells == row.cells) {
    builder_.fail_at(lines_.peek()->number, mark + 2,
                     "this may be the first row: give it a line of its own, or start the title "
                     "with '//'");
  }
}

// As in "0 1 2", ",0,1", "X1,X2" or "[,1] [,2]".
bool PictureLines::numbers_the_columns() {
  const std::string_view text = cells_of(*lines_.peek()).text;
  const std::vector<std::string_view> labels = labels_in(text);
  if (labels.empty() || labels[0] == "[,1]") return !labels.empty();
  const bool has_corner = labels[0].empty() || names_the_corner(labels);
  const auto numbered = std::span(labels).subspan(has_corner ? 1 : 0);
  if (labels.size() < 2 || !count_up(numbered)) return false;
  if (!is_digit(numbered[0][0]) || (has_corner && numbered.size() >= 2)) return true;
  if (numbered[0] == "0" && parser_.parse(text).fault) return true;
  // "0 1" could be a row, unless the rows under it have labels.
  const std::size_t count = labels.size();
  const Line* next = lines_.peek(1);
  return next != nullptr && labels_in(next->text).size() == count + 1;
}

// A title cannot be a row with a slip in it: it is words, or a name that has not the rows' width.
bool PictureLines::is_title() {
  const Line& line = *lines_.peek();
  const TextRow row = parser_.parse(cells_of(line).text);
  if (row.stray_cells == 0) return false;
  const bool prose = is_prose(cells_of(line).text, row, parser_);
  if (prose && row.fault) return true;
  const std::string_view text = trim(line.text);
  if (!prose && text.find_first_of("/|") != npos) return false;
  const bool is_name = is_letter(text[0]) && parser_.is_stray(text[0]) &&
                       text.find_first_of("\t,;") == npos && std::ranges::count(text, ' ') <= 1;
  const bool has_drawing =
      std::ranges::any_of(text, [](char c) { return c == '.' || c == '#' || c & 0x80; });

  // The rows near it: those above, and the next two.
  const auto fits = [&](std::size_t width) {
    return width <= row.cells && width + (row.fault ? row.stray_cells : 0) >= row.cells;
  };
  Symbols strays = builder_.strays();
  bool has_neighbour = builder_.cols() > 0;
  bool has_their_width = builder_.rows() > 0 && fits(builder_.cols());
  for (const bool is_first : {true, false}) {
    const Line* next = is_first ? line_under() : lines_.peek(2);
    if (next == nullptr) break;
    const TextRow under = first_row_of(*next);
    if (under.fault || under.cells == 0 ||
        (under.cells != row.cells && is_prose(cells_of(*next).text, under, parser_)))
      continue;
    has_neighbour = true;
    has_their_width = has_their_width || (is_first && fits(under.cells));
    strays |= under.strays;
  }
  if (row.fault)
    return is_name && has_neighbour && !has_their_width && 2 * row.stray_cells >= row.cells;

  // Under --on every symbol is a cell, so a title is known by those that no row near it has.
  const std::size_t fresh = (row.strays & ~strays).count();
  if (!has_neighbour) return prose && line_under() != nullptr;
  if (!has_their_width) return fresh > 0 && (prose || is_name);
  return !has_drawing && strays.count() <= 1 && fresh >= 2 + strays.count();
}

// Three rows settle it, since numbers as labels then pass 1.
bool PictureLines::has_row_labels(const std::vector<std::string>& header, std::size_t indent) {
  std::vector<std::string> firsts;
  std::size_t fields = 0;
  while (!header.empty() && firsts.size() < 3 && lines_.peek(firsts.size()) != nullptr) {
    const Cells cells = cells_of(*lines_.peek(firsts.size()));
    const std::vector<std::string_view> row = labels_in(cells.text);
    if (row.size() < 2 || cells.in_brackets || (fields != 0 && row.size() != fields)) break;
    fields = row.size();
    if (fields != header.size() && fields != header.size() + 1) return false;
    firsts.emplace_back(row[0]);
  }
  const std::vector<std::string_view> labels(firsts.begin(), firsts.end());
  const bool are_names =
      std::ranges::none_of(labels, [](auto label) { return parse_decimal(label).has_value(); });
  if (labels.empty() || (!are_names && !count_up(labels)) ||
      std::ranges::count(labels, labels[0]) > 1 || std::ranges::count(labels, labels.back()) > 1)
    return false;
  const auto is_cell = [&](std::string_view label) {
    const TextRow row = parser_.parse(label);
    return row.is_plain() || (!row.fault && row.cells == 1);
  };
  const std::vector<std::string_view> columns(header.begin(), header.end());
  if (header[0].empty() || !std::ranges::all_of(labels, is_cell)) return true;
  // The labels could be cells, as 0 and 1 could. So the header must show that they are not.
  if (are_names) return false;
  if (fields == header.size()) return names_the_corner(columns);
  return (columns.size() > 1 && count_up(columns)) ||
         indent > lines_.peek()->text.find_first_not_of(" \t") + labels[0].size();
}

}  // namespace lightsout::detail
