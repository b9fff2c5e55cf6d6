#include <fmt/core.h>

#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/gf2/product.hpp>
#include <lightsout/io/board_text.hpp>
#include <lightsout/io/board_writer.hpp>
#include <lightsout/io/table.hpp>

namespace lightsout {
namespace {

// Row by row, four cells to a digit, with the first as the high bit.
std::string in_hex(const BitMatrix& bits) {
  std::string digits(detail::divide_up(bits.rows() * bits.cols(), 4), '\0');
  for (std::size_t row = 0; row < bits.rows(); ++row) {
    detail::for_each_one(bits.row(row), [&](std::size_t col) {
      const std::size_t at = row * bits.cols() + col;
      digits[at / 4] = static_cast<char>(digits[at / 4] | 8 >> at % 4);
    });
  }
  for (char& digit : digits) digit = "0123456789abcdef"[static_cast<unsigned char>(digit)];
  return digits;
}

}  // namespace

void require_style(const BoardStyle& style, const Layout& layout, Format format) {
  if (style.net && layout.figure() == Figure::rectangle)
    throw InputError("--net takes the preset cube or orbix");
  if (style.net && format != Format::text && format != Format::png)
    throw InputError("--net is written as text or png");
  if (style.numbered && format != Format::png)
    throw InputError(
        "--numbered is for a png sheet; text, csv and json always number their boards");
}

void write_boards(const Layout& layout, std::span<const Board> boards, Format format,
                  const ByteSink& sink, const BoardStyle& style) {
  if (format == Format::bfile || format == Format::graph6 || format == Format::flip)
    throw InputError(fmt::format("boards alone cannot be written as {}", name_of(format)));
  require_style(style, layout, format);
  if (format == Format::pbm && boards.empty()) throw InputError("there is no board to draw");
  if (format == Format::mtx) {
    BitMatrix rows(boards.size(), layout.size());
    for (std::size_t i = 0; i < boards.size(); ++i) rows.set_row(i, layout.to_vector(boards[i]));
    return write_matrix_market(rows, "a board in each row", sink);
  }
  TextBuffer out{.sink = sink};
  const auto append = [&](std::string_view bytes) { out.text += bytes, out.drain(); };
  const TableWriter table(format, {"board", "start"});
  if (format == Format::png) write_png(layout, boards, style, append);
  if (format == Format::csv) append(table.header());
  for (std::uint64_t number = 1; format != Format::png && number <= boards.size(); ++number) {
    const Board& board = boards[number - 1];
    if (format == Format::pbm) {
      write_pbm(board, append);
    } else if (format == Format::text) {
      append((number > 1 ? "\n# board " : "# board ") + std::to_string(number) + "\n");
      append(style.net || is_polygon(layout.figure()) ? to_net_text(layout, board)
                                                      : to_text(layout, board, "\n") + "\n");
    } else {
      table.append(out, {number, BoardView{&layout, &board}});
      out.drain();
    }
  }
  out.drain(1);
}

void write_matrix_market(const BitMatrix& matrix, std::string_view comment, const ByteSink& sink) {
  TextBuffer out{fmt::format("%%MatrixMarket matrix coordinate integer general\n% {}\n{} {} {}\n",
                             comment, matrix.rows(), matrix.cols(), matrix.count()),
                 {},
                 sink};
  const TableWriter entries(Format::bfile, {"row", "col", "value"});
  for (std::uint64_t row = 0; row < matrix.rows(); ++row) {
    detail::for_each_one(matrix.row(row), [&](std::uint64_t col) {
      entries.append_numbers(out, std::array<std::uint64_t, 3>{row + 1, col + 1, 1});
      out.drain();
    });
  }
  out.drain(1);
}

FlipIds::FlipIds(Game game) : game_(std::move(game)) {
  const std::optional<Shape> shape = game_.puzzle.shape();
  if (!shape || shape->layers > 1 || game_.lights.layout().has_holes() ||
      game_.only != Restriction::any)
    throw InputError("Flip takes free play, on a flat rectangle with no holes");
  if (game_.puzzle.lights() > 10'000)
    throw LimitError("a Flip game ID is written for at most 10,000 cells");
  puzzle_part_ =
      fmt::format("{}x{}:{},", shape->cols, shape->rows, in_hex(transpose(game_.puzzle.matrix())));
}

std::string FlipIds::of(const Board& start) const {
  return puzzle_part_ + in_hex(game_.with_target(start));
}

}  // namespace lightsout
