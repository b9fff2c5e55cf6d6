#include <algorithm>
#include <sstream>

#include <fmt/core.h>

#include <lightsout/io/detail/canvas.hpp>
#include <lightsout/io/detail/drawing.hpp>

namespace lightsout::detail {
namespace {

constexpr std::size_t kLeastCell = 8;

bool is_twisted(const Layout& layout) {
  return (layout.topology() == Topology::moebius || layout.topology() == Topology::klein) &&
         layout.shape().layers == 1;
}

void draw_rectangle(Canvas& canvas, const Sheet& sheet, std::size_t board, const Layout& layout,
                    const CellColour& colour) {
  const std::size_t seam = (sheet.cell + 15) / 16;
  for (std::size_t row = 0; row < sheet.rows; ++row) {
    for (std::size_t col = 0; col < sheet.cols; ++col) {
      if (layout.is_hole(row, col)) continue;
      canvas.fill(sheet.left(board) + col * sheet.cell + seam,
                  sheet.top(board) + row * sheet.cell + seam, sheet.cell - seam, sheet.cell - seam,
                  colour(board, row, col));
    }
  }
}

// Edges are glued so that their arrows agree.
void mark_edges(Canvas& canvas, const Sheet& sheet, std::size_t board, Topology topology,
                png_byte ink) {
  using enum Canvas::Pointing;
  const std::size_t left = sheet.left(board);
  const std::size_t top = sheet.top(board);
  const std::size_t width = sheet.cols * sheet.cell;
  const std::size_t height = sheet.rows * sheet.cell;
  const std::size_t radius = sheet.cell / 4;
  const std::size_t off = radius + radius / 2;
  canvas.arrow(left - off, top + height / 2, radius, down, ink);
  canvas.arrow(left + width + off, top + height / 2, radius, up, ink);
  if (topology != Topology::klein) return;
  for (const std::size_t y : {top - off, top + height + off}) {
    for (const std::size_t x : {left + width / 2 - radius, left + width / 2 + radius})
      canvas.arrow(x, y, radius, right, ink);
  }
}

void draw_net(Canvas& canvas, const Sheet& sheet, std::size_t board, const NetTile& tile,
              const CellColour& colour, png_byte ink) {
  const Net& net = tile.net();
  const std::size_t radius = tile.half() - (tile.half() + 11) / 12;
  net.for_each_cell([&](std::size_t left, std::size_t line, std::size_t place) {
    const std::size_t x = sheet.left(board) + tile.x_of(left);
    const std::size_t y = sheet.top(board) + tile.y_of(line);
    const png_byte paint = colour(board, place / net.cols, place % net.cols);
    net.mask ? canvas.hexagon(x, y, radius, paint)
             : canvas.fill(x - radius, y - radius, 2 * radius, 2 * radius, paint);
  });
  const std::size_t dot = std::max<std::size_t>(tile.half() / 6, 1);
  for (const auto& [name, top, strips] : net.faces) {
    canvas.write(sheet.left(board) + tile.x_of(strips[0].left) - radius,
                 sheet.top(board) + tile.y_of(top) - tile.half() - (Canvas::kTextDots + 1) * dot,
                 name, dot, ink);
  }
}

}  // namespace

NetTile::NetTile(Figure figure, std::size_t rows, std::size_t half)
    : figure_(figure),
      net_(net_of(figure, rows)),
      half_(half),
      pitch_(is_polygon(figure) ? (half * 173 + 50) / 100 : 2 * half) {}

std::optional<NetTile> NetTile::from_note(const std::string& note, const Sheet& sheet) {
  std::string name;
  std::size_t rows = 0;
  std::size_t half = 0;
  std::istringstream(note) >> name >> rows >> half;
  // These bounds keep a damaged note from asking for much memory.
  if (sheet.cell != 1 || half < kLeastCell / 2 || half > sheet.cols || rows == 0 ||
      rows > std::min(sheet.rows, sheet.cols) / half)
    return std::nullopt;
  for (const Figure figure : {Figure::triangle, Figure::hexagon, Figure::cube, Figure::orbix}) {
    if (name != name_of(figure)) continue;
    NetTile tile(figure, rows, half);
    if (tile.width() == sheet.cols && tile.height() == sheet.rows) return tile;
  }
  return std::nullopt;
}

std::string NetTile::note() const {
  return fmt::format("{} {} {}", name_of(figure_), net_.rows, half_);
}

bool needs_drawing(const Layout& layout, std::size_t boards, const BoardStyle& style) {
  return style.numbered || style.net ||
         ((is_polygon(layout.figure()) || is_twisted(layout)) &&
          arrange(layout.rows(), layout.cols(), boards).cell > 1);
}

void draw_sheet(const Layout& layout, std::size_t boards, const CellColour& colour,
                std::vector<png_color> palette, const BoardStyle& style, const ByteSink& sink) {
  const bool is_net = style.net || is_polygon(layout.figure());
  const std::optional<Net> net =
      is_net ? std::optional(net_of(layout.figure(), layout.rows())) : std::nullopt;
  Sheet sheet = net ? arrange(net->height, net->width / 2, boards)
                    : arrange(layout.rows(), layout.cols(), boards);
  sheet.cell = std::max(sheet.cell, kLeastCell);
  const std::size_t dot = std::max<std::size_t>(sheet.cell / 10, 2);
  const std::size_t number_height = (Canvas::kTextDots + 1) * dot;
  sheet.gap = std::max(is_twisted(layout) ? 2 * sheet.cell : sheet.cell,
                       style.numbered ? 2 * (number_height + dot) : 0);
  std::optional<NetTile> tile;
  if (net) {
    tile.emplace(layout.figure(), layout.rows(), sheet.cell / 2);
    sheet = {tile->height(), tile->width(), boards, sheet.across, 1, sheet.gap};
  }

  const char* key = palette.size() > kPalette.size() ? Sheet::kColoursKey : Sheet::kKey;
  const auto ink = static_cast<png_byte>(palette.size());
  palette.push_back(kPalette.back());
  Canvas canvas(sheet.width(), sheet.height());
  for (std::size_t board = 0; board < boards; ++board) {
    tile ? draw_net(canvas, sheet, board, *tile, colour, ink)
         : draw_rectangle(canvas, sheet, board, layout, colour);
    if (is_twisted(layout)) mark_edges(canvas, sheet, board, layout.topology(), ink);
    if (style.numbered)
      canvas.write(sheet.left(board) + dot / 2, sheet.top(board) - number_height,
                   std::to_string(board + 1), dot, ink);
  }
  encode_png(
      {sheet.width(), sheet.height(), palette, key, sheet.note() + (tile ? " " + tile->note() : ""),
       style.statements},
      [&](std::size_t y) { return canvas.row(y); }, sink);
}

}  // namespace lightsout::detail
