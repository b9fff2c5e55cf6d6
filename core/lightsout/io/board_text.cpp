#include <algorithm>
#include <cstring>

#include <fmt/core.h>

#include <lightsout/io/table.hpp>

namespace lightsout {

void append_row(std::string& text, const BoardView& view, std::size_t row) {
  const Layout& layout = *view.layout;
  if (view.modulus > 2) {
    for (std::size_t col = 0; col < view.board->cols(); ++col) {
      if (col > 0 && view.modulus > 10) text += ' ';
      text += layout.is_hole(row, col) ? "_" : std::to_string(view.board->get(row, col));
    }
    return;
  }
  const BitMatrix& board = view.board->bits();
  const std::size_t start = text.size();
  const std::size_t cols = board.cols();
  text.resize(start + cols + 7);
  for (std::size_t col = 0; col < cols; col += 8) {
    // Each byte picks out its own bit, and the addition carries that to the byte's top.
    constexpr Word kBytes = 0x0101010101010101;
    const Word bits = board.row(row)[col / kWordBits] >> (col % kWordBits) & 0xff;
    const Word digits =
        (((bits * kBytes & 0x8040201008040201) + 0x7f * kBytes) >> 7 & kBytes) | '0' * kBytes;
    std::memcpy(&text[start + col], &digits, 8);
  }
  text.resize(start + cols);
  for (std::size_t col = 0; layout.has_holes() && col < cols; ++col) {
    if (layout.is_hole(row, col)) text[start + col] = '_';
  }
}

std::string row_text(const BoardView& view, std::size_t row) {
  std::string text;
  append_row(text, view, row);
  return text;
}

std::string to_text(const BoardView& view, std::string_view separator) {
  std::string text;
  for (std::size_t row = 0; row < view.board->rows(); ++row) {
    if (row > 0) text += separator;
    append_row(text, view, row);
  }
  return text;
}

namespace {

std::string drawn(const BitVector& row) {
  std::string text;
  for (std::size_t col = 0; col < row.size(); ++col) text += row.get(col) ? "x " : ". ";
  return text;
}

}  // namespace

std::vector<std::string> names_in(const Labels& labels, const BitVector& set) {
  const BitMatrix board = labels.layout().to_board(set);
  std::vector<std::string> names;
  for (std::size_t cell = 0; cell < board.rows() * board.cols(); ++cell) {
    const Labels::Place place{cell / board.cols(), cell % board.cols()};
    if (board.get(place.row, place.col)) names.push_back(labels.name(place));
  }
  return names;
}

std::string listed(const Labels& labels, const BitVector& set) {
  std::vector<std::string> names = names_in(labels, set);
  if (names.empty()) return " none";
  if (!labels.are_cells())
    std::ranges::sort(names, {},
                      [](const std::string& name) { return std::pair(name.size(), name); });
  std::string text;
  for (const std::string& name : names) text += " " + name;
  return text;
}

std::string show_sets(const Labels& labels, const BitMatrix& sets, const SetTitle& title) {
  const Layout& layout = labels.layout();
  std::string text;
  if (layout.size() > 0 && !labels.are_cells()) {
    for (std::size_t i = 0; i < sets.rows(); ++i) {
      text += fmt::format("\n  {}:{}", title(i), listed(labels, sets.row_vector(i)));
    }
    return text + "\n";
  }
  if (is_polygon(layout.figure())) {
    for (std::size_t i = 0; i < sets.rows(); ++i) {
      text += fmt::format("\n{}\n{}", title(i),
                          to_net_text(layout, layout.to_board(sets.row_vector(i)), ".", "x"));
    }
    return text;
  }
  const std::size_t width = std::max<std::size_t>(2 * layout.cols() + 3, 11);
  const std::size_t across = std::max<std::size_t>(1, 80 / width);
  for (std::size_t first = 0; first < sets.rows(); first += across) {
    std::vector<std::string> lines(layout.rows() + 1, "  ");
    for (std::size_t i = first; i < std::min(first + across, sets.rows()); ++i) {
      const BitMatrix board = layout.to_board(sets.row_vector(i));
      lines[0] += fmt::format("{:<{}}", title(i), width);
      for (std::size_t row = 0; row < board.rows(); ++row) {
        std::string cells = drawn(board.row_vector(row));
        for (std::size_t col = 0; col < board.cols(); ++col) {
          if (layout.is_hole(row, col)) cells[2 * col] = '_';
        }
        lines[row + 1] += fmt::format("{:<{}}", cells, width);
      }
    }
    text += "\n";
    for (const std::string& line : lines)
      text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  }
  return text;
}

ValueList list_of_names(const Labels& labels, const std::vector<std::size_t>& buttons) {
  ValueList names;
  for (const std::size_t button : buttons) names.emplace_back(labels.name_at(button));
  return names;
}

std::string to_text(const Labels& labels, const std::vector<std::size_t>& buttons) {
  std::string names;
  for (const std::size_t button : buttons)
    names.append(names.empty() ? "" : " ") += labels.name_at(button);
  return names;
}

ValueList list_of_rows(const BoardView& view) {
  ValueList rows;
  for (std::size_t row = 0; row < view.board->rows(); ++row) rows.emplace_back(row_text(view, row));
  return rows;
}

ValueList list_of_boards(const Labels& labels, const BitMatrix& sets) {
  ValueList boards;
  for (std::size_t i = 0; i < sets.rows(); ++i)
    boards.emplace_back(
        list_of_rows({labels.layout(), labels.layout().to_board(sets.row_vector(i))}));
  return boards;
}

}  // namespace lightsout
