#include <array>
#include <cmath>

#include <lightsout/io/detail/drawing.hpp>
#include <lightsout/io/detail/pixels.hpp>
#include <lightsout/io/format.hpp>

namespace lightsout {
namespace {

using detail::PngGuard;
using detail::Sheet;

constexpr png_byte kPaper = 0;

// Calls `draw(board, row, offset)` for each board that pixel row y crosses, `offset` into a cell.
template <class Draw>
void for_each_board_at(const Sheet& sheet, std::size_t y, Draw draw) {
  if (y < sheet.top(0)) return;
  const std::size_t first =
      (y - sheet.top(0)) / (sheet.rows * sheet.cell + sheet.gap) * sheet.across;
  const std::size_t down = y - sheet.top(first);
  for (std::size_t board = first;
       down < sheet.rows * sheet.cell && board < std::min(first + sheet.across, sheet.count);
       ++board) {
    draw(board, down / sheet.cell, down % sheet.cell);
  }
}

void draw_cells(const Sheet& sheet, const Layout& layout, Residue modulus,
                std::span<const Board> boards, std::size_t y, std::vector<png_byte>& pixels) {
  std::fill(pixels.begin(), pixels.end(), kPaper);
  const std::size_t seam = sheet.cell < 6 ? 0 : (sheet.cell + 15) / 16;
  for_each_board_at(sheet, y, [&](std::size_t board, std::size_t row, std::size_t offset) {
    for (std::size_t col = 0; offset >= seam && col < sheet.cols; ++col) {
      if (layout.is_hole(row, col)) continue;
      std::fill_n(&pixels[sheet.left(board) + col * sheet.cell + seam], sheet.cell - seam,
                  detail::place_in_palette(boards[board].get(row, col), modulus));
    }
  });
}

void draw_bits(const Sheet& sheet, std::span<const Board> boards, std::size_t y,
               std::vector<png_byte>& pixels) {
  std::vector<Word> bits(words_for(sheet.width()));
  for_each_board_at(sheet, y, [&](std::size_t board, std::size_t row, std::size_t /*offset*/) {
    detail::add_bits(bits, sheet.left(board), boards[board].bits().row(row), 0, sheet.cols);
  });
  // In grey, zero is black.
  for (Word& word : bits) word = ~word;
  detail::to_pixels(bits, pixels.data());
}

struct Writer {
  PngGuard guard{"the image"};
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, &guard, PngGuard::on_error,
                                            PngGuard::on_warning);
  png_infop info = png_create_info_struct(png);

  ~Writer() { png_destroy_write_struct(&png, &info); }
};

void send(png_structp png, png_bytep bytes, std::size_t count) {
  PngGuard::call_back(png, [=] {
    (**static_cast<const ByteSink**>(png_get_io_ptr(png)))({reinterpret_cast<char*>(bytes), count});
  });
}

}  // namespace

detail::Sheet detail::arrange(std::size_t rows, std::size_t cols, std::size_t count) {
  const double aspect = static_cast<double>(rows) / static_cast<double>(cols);
  const auto across = std::clamp<std::size_t>(
      static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(count) * aspect))), 1,
      count);
  const std::size_t longest = std::max(across * cols, divide_up(count, across) * rows);
  const std::size_t cell = longest > 400 ? 1 : std::min<std::size_t>(1600 / longest, 48);
  return {rows,   cols, count,
          across, cell, count == 1 && cell == 1 ? 0 : std::max<std::size_t>(cell, 4)};
}

std::string Sheet::note() const {
  return fmt::format("{} {} {} {} {} {}", rows, cols, count, across, cell, gap);
}

void detail::encode_png(PngImage image, const std::function<const png_byte*(std::size_t)>& row,
                        const ByteSink& sink) {
  if (std::max(image.width, image.height) > PNG_UINT_31_MAX)
    throw LimitError("a PNG's sides are below 2^31 pixels");
  const bool drawn = !image.palette.empty();
  // libpng reads no more than 1,000 chunks.
  constexpr std::size_t kPart = Sheet::kLongestChunk / 2;
  if (image.statements.size() > 900 * kPart)
    throw LimitError("this puzzle is too large to be stated in a PNG; PBM takes any");
  std::string puzzle_key = Sheet::kPuzzleKey;
  std::vector<std::string> notes = {image.note};
  for (std::size_t at = 0; at < image.statements.size(); at += kPart)
    notes.emplace_back(image.statements.substr(at, kPart));
  std::vector<png_text> texts(notes.size());
  for (std::size_t i = 0; i < notes.size(); ++i) {
    texts[i].compression = PNG_TEXT_COMPRESSION_NONE;
    texts[i].key = (i == 0 ? image.key : puzzle_key).data();
    texts[i].text = notes[i].data();
  }

  Writer writer;
  if (writer.info == nullptr) throw std::bad_alloc();
  png_structp png = writer.png;
  const ByteSink* target = &sink;
  writer.guard.call(png, [&] {
    png_set_write_fn(png, &target, send, [](png_structp /*png*/) {});
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_IHDR(png, writer.info, static_cast<png_uint_32>(image.width),
                 static_cast<png_uint_32>(image.height), drawn ? 8 : 1,
                 drawn ? PNG_COLOR_TYPE_PALETTE : PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (drawn)
      png_set_PLTE(png, writer.info, image.palette.data(), static_cast<int>(image.palette.size()));
    // A large solution is noise to the compressor, so effort would be wasted on it.
    if (!drawn) png_set_compression_level(png, 1);
    png_set_text(png, writer.info, texts.data(), static_cast<int>(texts.size()));
    png_write_info(png, writer.info);
  });
  for (std::size_t y = 0; y < image.height; ++y) {
    const png_byte* pixels = row(y);
    writer.guard.call(png, [&] { png_write_row(png, pixels); });
  }
  writer.guard.call(png, [&] { png_write_end(png, nullptr); });
}

void write_png(const Layout& layout, Residue modulus, std::span<const Board> boards,
               const BoardStyle& style, const ByteSink& sink) {
  detail::require_boards_to_draw(layout, modulus, boards);
  const Sheet sheet = detail::arrange(layout.rows(), layout.cols(), boards.size());
  const char* key = modulus == 2 ? Sheet::kKey : Sheet::kColoursKey;
  // A crowded sheet has no room for more than its cells.
  const bool has_graph = !style.graphs.empty() && boards.size() * layout.size() <= 1 << 14;
  const bool is_plain = modulus == 2 && !is_polygon(layout.figure()) &&
                        layout.topology() != Topology::moebius &&
                        layout.topology() != Topology::klein;
  if (style.numbered || style.net || has_graph ||
      (style.graphs.empty() && sheet.cell > (is_plain ? 7 : 1) &&
       (!is_plain || !style.captions.empty() || !style.starts.empty()))) {
    const detail::SheetDrawing drawing(layout, modulus, boards, style);
    detail::PixelCanvas canvas(drawing.sheet().width(), drawing.sheet().height());
    drawing.draw(canvas);
    return detail::encode_png(
        {drawing.sheet().width(), drawing.sheet().height(), drawing.palette(), key, drawing.note(),
         style.statements},
        [&](std::size_t y) { return canvas.row(y); }, sink);
  }
  std::vector<png_color> palette = detail::palette_of(modulus);
  const bool is_grey = sheet.cell == 1 && modulus == 2;
  if (is_grey) palette.clear();
  std::vector<png_byte> pixels;
  const auto row = [&](std::size_t y) {
    pixels.resize(is_grey ? words_for(sheet.width()) * sizeof(Word) : sheet.width());
    is_grey ? draw_bits(sheet, boards, y, pixels)
            : draw_cells(sheet, layout, modulus, boards, y, pixels);
    return pixels.data();
  };
  detail::encode_png({sheet.width(), sheet.height(), palette, key, sheet.note(), style.statements},
                     row, sink);
}

}  // namespace lightsout
