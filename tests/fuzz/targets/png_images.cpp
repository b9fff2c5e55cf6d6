// PNG images. Chance never gets past their checksums, so the image is built from the data: a line
// of width, height, bit depth, colour type and interlacing; a line for our note; and then pixels.
#include <zlib.h>

#include <sstream>

#include <lightsout/io/format.hpp>

#include "tests/fuzz/support/boards.hpp"
#include "tests/fuzz/support/fuzz.hpp"

namespace lightsout::fuzz {

namespace {

std::string big_endian(std::uint64_t number) {
  std::string bytes;
  for (int shift = 24; shift >= 0; shift -= 8) bytes += static_cast<char>(number >> shift);
  return bytes;
}

const Bytef* bytes_of(std::string_view text) { return reinterpret_cast<const Bytef*>(text.data()); }

std::string chunk(const std::string& type, const std::string& contents) {
  const std::string body = type + contents;
  return big_endian(contents.size()) + body + big_endian(crc32_z(0, bytes_of(body), body.size()));
}

std::string compressed(std::string_view bytes) {
  uLongf size = compressBound(bytes.size());
  std::string packed(size, 0);
  compress2(reinterpret_cast<Bytef*>(packed.data()), &size, bytes_of(bytes), bytes.size(), 0);
  return packed.substr(0, size);
}

std::string image_from(std::string_view data) {
  std::istringstream line{std::string(take_line(data))};
  const auto number = [&] {
    std::uint64_t value = 0;
    line >> value;
    return value;
  };
  std::string header = big_endian(number());
  header += big_endian(number());
  const auto depth = static_cast<char>(number());
  const auto colour = static_cast<char>(number());
  header += {depth, colour, 0, 0, static_cast<char>(number())};
  std::string image = "\x89PNG\r\n\x1a\n" + chunk("IHDR", header);
  if (colour == 3) image += chunk("PLTE", "\xff\xff\xff\x10\x10\x10");
  if (const std::uint64_t clear = number() % 8; clear > 0)
    image += chunk("tRNS", std::string(clear, 0));
  if (const std::string note(take_line(data)); !note.empty())
    image += chunk("tEXt", std::string("lightsout") + '\0' + note);
  std::string pixels(data);
  pixels.resize(4096);
  return image + chunk("IDAT", compressed(pixels)) + chunk("IEND", "");
}

}  // namespace

const Target kPngImagesTarget("png_images", [](std::string_view data) {
  const std::vector<Problem> problems = checked_boards(image_from(data), {BoardFormat::png});
  if (problems.empty()) return;
  const Board& board = problems.back().picture.cells;
  // Drawn cells take too many pixels to read back each time.
  if (std::max(board.rows(), board.cols()) <= 400 && board.rows() * board.cols() > 2) return;
  std::string image;
  write_png(Layout::of_lights(Puzzle(Grid{{board.rows(), board.cols()}})), 2, {&board, 1}, {},
            [&](std::string_view bytes) { image += bytes; });
  require(read_problem(Input::from_string(image)).picture.cells == board,
          "a board reads back from PNG");
});

}  // namespace lightsout::fuzz
