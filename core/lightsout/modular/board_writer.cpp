#include <algorithm>
#include <cmath>
#include <numbers>

#include <fmt/core.h>

#include <lightsout/io/detail/drawing.hpp>
#include <lightsout/modular/board_writer.hpp>

namespace lightsout::modular {

namespace {

using lightsout::detail::Sheet;

constexpr Residue kMostDigitStates = 10;
constexpr Residue kMostColours = 250;

// The first two are those of a board of bits.
constexpr auto kFewColours = std::to_array<png_color>({lightsout::detail::kPalette[1],
                                                       lightsout::detail::kPalette[2],
                                                       {240, 150, 20},
                                                       {20, 150, 110},
                                                       {200, 40, 60},
                                                       {110, 190, 240},
                                                       {130, 70, 170},
                                                       {240, 225, 70},
                                                       {120, 75, 35},
                                                       {245, 160, 200}});

// From 0, which only the state 0 has.
Residue shade_of(Residue state, Residue modulus) {
  if (modulus <= kMostColours || state == 0) return state;
  return static_cast<Residue>(1 + std::uint64_t{state - 1} * (kMostColours - 1) / (modulus - 1));
}

// Many states go round the colour wheel, as they go round themselves.
png_color colour_of(Residue shade, Residue modulus) {
  if (modulus <= kFewColours.size() || shade == 0) return kFewColours[shade];
  const double turn = static_cast<double>(shade) / std::min(modulus, kMostColours);
  const auto channel = [&](double offset) {
    return static_cast<png_byte>(135 + 105 * std::cos(2 * std::numbers::pi * (turn + offset)));
  };
  return {channel(1.0 / 3), channel(2.0 / 3), channel(0)};
}

void append_row(std::string& text, const Layout& layout, const Board& board, std::size_t row,
                Residue modulus) {
  for (std::size_t col = 0; col < board.cols(); ++col) {
    if (col > 0 && modulus > kMostDigitStates) text += ' ';
    if (layout.is_hole(row, col)) {
      text += '_';
    } else if (modulus > kMostDigitStates) {
      text += std::to_string(board.at(row, col));
    } else {
      text += static_cast<char>('0' + board.at(row, col));
    }
  }
}

std::string painted(const std::string& text, Residue state, Residue modulus) {
  if (state == 0) return text;
  const auto [red, green, blue] = colour_of(shade_of(state, modulus), modulus);
  const bool is_dark = 3 * red + 6 * green + blue < 1400;
  return fmt::format("\033[{};48;2;{};{};{}m{}\033[0m", is_dark ? 97 : 30, red, green, blue, text);
}

}  // namespace

std::string to_text(const Layout& layout, const Board& board, Residue modulus,
                    std::string_view separator) {
  board.require_fit(layout, modulus);
  std::string text;
  for (std::size_t row = 0; row < board.rows(); ++row)
    append_row(text.append(row > 0 ? separator : ""), layout, board, row, modulus);
  return text;
}

std::string top_row_text(const Board& board, Residue modulus) {
  std::string text;
  append_row(text, Layout::of_lights(lightsout::Puzzle(Grid{{1, board.cols()}})), board, 0,
             modulus);
  return text;
}

Value to_value(const Layout& layout, const Board& board, Residue modulus, Format format) {
  if (format != Format::json) return to_text(layout, board, modulus);
  board.require_fit(layout, modulus);
  ValueList rows;
  for (std::size_t row = 0; row < board.rows(); ++row)
    append_row(std::get<std::string>(rows.emplace_back(std::string())), layout, board, row,
               modulus);
  return rows;
}

std::string to_lines(const Layout& layout, const Board& board, Residue modulus, bool in_colour) {
  const bool is_shaped = is_polygon(layout.figure());
  if (!is_shaped && !in_colour && modulus <= kMostDigitStates)
    return to_text(layout, board, modulus, "\n") + '\n';
  board.require_fit(layout, modulus);
  const Residue most = board.cells().empty() ? 0 : std::ranges::max(board.cells());
  // With its space, a polygon's cell takes an even width, so that a row can start half a cell in.
  const std::size_t width = std::to_string(most).size() | (is_shaped ? 1 : 0);
  std::string text;
  for (std::size_t row = 0; row < board.rows(); ++row) {
    std::vector<std::string> cells;
    for (std::size_t col = 0; col < board.cols(); ++col) {
      if (is_shaped && layout.is_hole(row, col)) continue;
      const Residue state = board.at(row, col);
      const std::string cell =
          fmt::format("{:>{}}", layout.is_hole(row, col) ? "_" : std::to_string(state), width);
      cells.push_back(in_colour ? painted(cell + ' ', state, modulus) : cell + ' ');
    }
    text.append((board.cols() - cells.size()) * (width + 1) / 2, ' ');
    for (const std::string& cell : cells) text += cell;
    if (text.ends_with(' ')) text.pop_back();
    text += '\n';
  }
  return text;
}

void write_png(const Layout& layout, std::span<const Board> boards, Residue modulus,
               const BoardStyle& style, const ByteSink& sink) {
  if (boards.empty() || layout.cols() == 0) throw InputError("there is no board to draw");
  for (const Board& board : boards) board.require_fit(layout, modulus);
  std::vector<png_color> palette = {lightsout::detail::kPalette[0]};
  for (Residue shade = 0; shade < std::min(modulus, kMostColours); ++shade)
    palette.push_back(colour_of(shade, modulus));
  const auto colour = [&](std::size_t board, std::size_t row, std::size_t col) {
    return static_cast<png_byte>(1 + shade_of(boards[board].at(row, col), modulus));
  };
  const Sheet sheet = lightsout::detail::arrange(layout.rows(), layout.cols(), boards.size());
  if (sheet.cell > 1 || style.numbered)
    return lightsout::detail::draw_sheet(layout, boards.size(), colour, palette, style, sink);
  std::vector<png_byte> pixels(sheet.width() * sheet.height());
  for (std::size_t board = 0; board < boards.size(); ++board) {
    for (std::size_t row = 0; row < sheet.rows; ++row) {
      png_byte* line = &pixels[(sheet.top(board) + row) * sheet.width() + sheet.left(board)];
      for (std::size_t col = 0; col < sheet.cols; ++col)
        line[col] = layout.is_hole(row, col) ? 0 : colour(board, row, col);
    }
  }
  lightsout::detail::encode_png(
      {sheet.width(), sheet.height(), palette, Sheet::kColoursKey, sheet.note()},
      [&](std::size_t y) { return &pixels[y * sheet.width()]; }, sink);
}

void write_boards(const Layout& layout, std::span<const Board> boards, Residue modulus,
                  Format format, const ByteSink& sink) {
  if (format == Format::png) return write_png(layout, boards, modulus, {}, sink);
  if (format != Format::text && format != Format::csv && format != Format::json)
    throw InputError(fmt::format("{} does not hold boards mod {}", name_of(format), modulus));
  const TableWriter table(format, {"board", "start"});
  TextBuffer out{format == Format::csv ? table.header() : "", {}, sink};
  for (std::uint64_t number = 1; const Board& board : boards) {
    if (format == Format::text) {
      out.text += fmt::format("{}# board {}\n{}", number > 1 ? "\n" : "", number,
                              to_lines(layout, board, modulus));
    } else {
      table.append(out, {number, to_value(layout, board, modulus, format)});
    }
    out.drain();
    ++number;
  }
  out.drain(0);
}

}  // namespace lightsout::modular
