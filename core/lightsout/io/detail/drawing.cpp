#include <algorithm>
#include <cmath>
#include <numbers>
#include <sstream>

#include <fmt/core.h>

#include <lightsout/io/detail/drawing.hpp>

namespace lightsout::detail {
namespace {

constexpr std::size_t kLeastCell = 8;

bool is_twisted(const Layout& layout) {
  return (layout.topology() == Topology::moebius || layout.topology() == Topology::klein) &&
         layout.shape().layers == 1;
}

constexpr Residue kMostColours = 250;

// The first two are those of a board of bits.
constexpr auto kFewColours = std::to_array<png_color>({kPalette[1],
                                                       kPalette[2],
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

// Paler than half grey, so that it is never read as a press.
png_color pale(png_color colour) {
  if (colour.red == kPalette[2].red) return {135, 185, 255};
  const auto mixed = [](png_byte channel) {
    return static_cast<png_byte>(130 + channel * 125 / 255);
  };
  return {mixed(colour.red), mixed(colour.green), mixed(colour.blue)};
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

std::optional<GraphTile> GraphTile::from_note(const std::string& note, const Sheet& sheet) {
  std::istringstream words(note);
  GraphTile tile;
  if (std::string name;
      !(words >> name >> tile.vertices) || tile.vertices == 0 || name != "graph" || sheet.cell != 1)
    return std::nullopt;
  for (std::size_t x = 0, y = 0; words >> x >> y; tile.centres.push_back({x, y})) {
    if (x >= sheet.cols || y >= sheet.rows) return std::nullopt;
  }
  const std::size_t count = tile.centres.size();
  const bool fits = count % tile.vertices == 0 &&
                    (count == tile.vertices || count / tile.vertices == sheet.count);
  return words.eof() && fits ? std::optional(tile) : std::nullopt;
}

std::string GraphTile::note() const {
  std::string text = fmt::format("graph {}", vertices);
  for (const auto& [x, y] : centres) text += fmt::format(" {} {}", x, y);
  return text;
}

std::vector<png_color> palette_of(Residue modulus) {
  std::vector<png_color> palette = {kPalette[0]};
  for (Residue shade = 0; shade < std::min(modulus, kMostColours); ++shade)
    palette.push_back(colour_of(shade, modulus));
  return palette;
}

png_byte place_in_palette(Residue state, Residue modulus) {
  return static_cast<png_byte>(1 + shade_of(state, modulus));
}

void require_boards_to_draw(const Layout& layout, Residue modulus, std::span<const Board> boards) {
  if (boards.empty() || layout.cols() == 0) throw InputError("there is no board to draw");
  for (const Board& board : boards) layout.require_fit(board, modulus);
}

SheetDrawing::SheetDrawing(const Layout& layout, Residue modulus, std::span<const Board> boards,
                           const BoardStyle& style)
    : layout_(layout),
      modulus_(modulus),
      boards_(boards),
      style_(style),
      palette_(palette_of(modulus)),
      ink_(static_cast<png_byte>(palette_.size())),
      shows_starts_(!style.starts.empty() && modulus <= kMostColours / 2) {
  palette_.push_back(kPalette.back());
  for (png_byte place = 2; shows_starts_ && place < ink_; ++place)
    palette_.push_back(pale(palette_[place]));
  const std::size_t count = boards.size();
  // Vertices stand at least this many cells apart.
  constexpr double kSpread = 1.6;
  const auto cells_to = [&](double length) { return kSpread * length + 1; };
  double width = 0;
  double height = 0;
  for (const auto& graph : style.graphs)
    width = std::max(width, graph->width), height = std::max(height, graph->height);
  std::optional<Net> net;
  if (style.net || is_polygon(layout.figure())) net = net_of(layout.figure(), layout.rows());
  sheet_ = net ? arrange(net->height, net->width / 2, count)
           : !style.graphs.empty()
               ? arrange(std::lround(cells_to(height)), std::lround(cells_to(width)), count)
               : arrange(layout.rows(), layout.cols(), count);
  cell_ = sheet_.cell = std::max(sheet_.cell, kLeastCell);
  const bool has_captions = style.numbered || !style.captions.empty();
  dot_ = std::max<std::size_t>(cell_ / 10, 2);
  // A caption is no wider than its board and the gap.
  for (std::size_t board = 0; board < style.captions.size(); ++board) {
    while (dot_ > 1 && 4 * dot_ * (caption(board).size() + 1) > (sheet_.cols + 1) * cell_) --dot_;
  }
  sheet_.gap = std::max(is_twisted(layout) ? 2 * cell_ : cell_,
                        has_captions ? 2 * (Canvas::kTextDots + 2) * dot_ : 0);
  if (net) {
    net_.emplace(layout.figure(), layout.rows(), cell_ / 2);
    sheet_ = {net_->height(), net_->width(), count, sheet_.across, 1, sheet_.gap};
  } else if (!style.graphs.empty()) {
    const auto pixel = [&](double at) {
      return static_cast<std::size_t>((cells_to(at) - 0.5) * static_cast<double>(cell_));
    };
    graph_ = GraphTile{layout.size()};
    const bool is_one = std::ranges::count(style.graphs, style.graphs[0]) == std::ssize(boards);
    for (const auto& graph : std::span(style.graphs).first(is_one ? 1 : count)) {
      for (const auto& [x, y] : graph->points) graph_->centres.push_back({pixel(x), pixel(y)});
    }
    sheet_ = {
        pixel(height) + cell_ / 2, pixel(width) + cell_ / 2, count, sheet_.across, 1, sheet_.gap};
  }
}

std::string SheetDrawing::note() const {
  return sheet_.note() + (net_ ? " " + net_->note() : graph_ ? " " + graph_->note() : "");
}

std::string SheetDrawing::caption(std::size_t board) const {
  std::string words = style_.captions.empty() ? "" : style_.captions[board];
  if (!style_.numbered) return words;
  return fmt::format("{}{}{}", board + 1, words.empty() ? "" : ": ", words);
}

png_byte SheetDrawing::ground(std::size_t board, std::size_t row, std::size_t col) const {
  if (!shows_starts_ || !style_.starts[board])
    return place_in_palette(boards_[board].get(row, col), modulus_);
  const Residue state = style_.starts[board]->get(row, col);
  return static_cast<png_byte>(state == 0 ? 1 : ink_ + state);
}

void SheetDrawing::mark_press(Canvas& canvas, std::size_t board, std::size_t row, std::size_t col,
                              std::size_t x, std::size_t y) const {
  const Residue presses = boards_[board].get(row, col);
  if (!shows_starts_ || !style_.starts[board] || presses == 0) return;
  canvas.disc(x, y, cell_ / 5 + 1, place_in_palette(presses, modulus_));
  if (const std::size_t dot = cell_ / 20; modulus_ > 2 && dot > 0)
    canvas.write(x + cell_ / 4, y + cell_ / 6, std::to_string(presses), dot, ink_);
}

void SheetDrawing::draw_rectangle(Canvas& canvas, std::size_t board) const {
  const std::size_t seam = (cell_ + 15) / 16;
  for (std::size_t row = 0; row < sheet_.rows; ++row) {
    for (std::size_t col = 0; col < sheet_.cols; ++col) {
      if (layout_.is_hole(row, col)) continue;
      const std::size_t x = sheet_.left(board) + col * cell_ + seam;
      const std::size_t y = sheet_.top(board) + row * cell_ + seam;
      canvas.fill(x, y, cell_ - seam, cell_ - seam, ground(board, row, col));
      mark_press(canvas, board, row, col, x + (cell_ - seam) / 2, y + (cell_ - seam) / 2);
    }
  }
}

void SheetDrawing::draw_net(Canvas& canvas, std::size_t board) const {
  const NetTile& tile = *net_;
  const Net& net = tile.net();
  const std::size_t radius = tile.half() - (tile.half() + 11) / 12;
  net.for_each_cell([&](std::size_t left, std::size_t line, std::size_t place) {
    const std::size_t x = sheet_.left(board) + tile.x_of(left);
    const std::size_t y = sheet_.top(board) + tile.y_of(line);
    const png_byte paint = ground(board, place / net.cols, place % net.cols);
    net.mask ? canvas.hexagon(x, y, radius, paint)
             : canvas.fill(x - radius, y - radius, 2 * radius, 2 * radius, paint);
    mark_press(canvas, board, place / net.cols, place % net.cols, x, y);
  });
  const std::size_t dot = std::max<std::size_t>(tile.half() / 6, 1);
  for (const auto& [name, top, strips] : net.faces) {
    canvas.write(sheet_.left(board) + tile.x_of(strips[0].left) - radius,
                 sheet_.top(board) + tile.y_of(top) - tile.half() - (Canvas::kTextDots + 1) * dot,
                 name, dot, ink_);
  }
}

void SheetDrawing::draw_graph(Canvas& canvas, std::size_t board) const {
  const auto x_of = [&](std::size_t vertex) {
    return sheet_.left(board) + graph_->centre(board, vertex)[0];
  };
  const auto y_of = [&](std::size_t vertex) {
    return sheet_.top(board) + graph_->centre(board, vertex)[1];
  };
  const GraphDrawing& graph = *style_.graphs[board];
  for (const auto& [a, b] : graph.edges) canvas.line(x_of(a), y_of(a), x_of(b), y_of(b), ink_);
  const std::size_t radius = 2 * cell_ / 5;
  for (std::size_t vertex = 0; vertex < graph_->vertices; ++vertex) {
    canvas.disc(x_of(vertex), y_of(vertex), radius + 1, ink_);
    canvas.disc(x_of(vertex), y_of(vertex), radius - cell_ / 32, ground(board, 0, vertex));
    mark_press(canvas, board, 0, vertex, x_of(vertex), y_of(vertex));
    if (const std::size_t dot = cell_ / 20; dot > 0 && !graph.names.empty())
      canvas.write(x_of(vertex) + radius, y_of(vertex) - radius - 3 * dot, graph.names[vertex], dot,
                   ink_);
  }
}

void SheetDrawing::draw(Canvas& canvas) const {
  for (std::size_t board = 0; board < boards_.size(); ++board) {
    net_     ? draw_net(canvas, board)
    : graph_ ? draw_graph(canvas, board)
             : draw_rectangle(canvas, board);
    if (is_twisted(layout_)) mark_edges(canvas, sheet_, board, layout_.topology(), ink_);
    if (const std::string words = caption(board); !words.empty())
      canvas.write(sheet_.left(board) + dot_ / 2,
                   sheet_.top(board) - (Canvas::kTextDots + 1) * dot_, words, dot_, ink_);
  }
}

}  // namespace lightsout::detail

std::array<std::uint8_t, 3> lightsout::colour_of_state(Residue state, Residue modulus) {
  const png_color colour = detail::colour_of(detail::shade_of(state, modulus), modulus);
  return {colour.red, colour.green, colour.blue};
}
