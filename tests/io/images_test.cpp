// What a PBM or a PNG image is read as.
#include <utility>

#include <fmt/core.h>

#include <lightsout/io/format.hpp>

#include "tests/io/forms.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random.hpp"

namespace lightsout::test {
namespace {

TEST_CASE("a comment at the end of a PBM header does not move the pixels") {
  for (const std::string end : {"#c\n", " # c\n", "#c\n\n", "\n# c\n", "\r\n"})
    CHECK(boards_read_from("P4 3 2" + end + "\xc0\x20") == "110/001 ");
  CHECK(boards_read_from("P4 8 2\n#\n") == "00100011/00001010 ");
}

TEST_CASE("a PNG's transparency counts, and a drawing without its note is not taken by the pixel") {
  using namespace std::string_literals;
  // One bit a pixel, black and white, with black transparent.
  CHECK(boards_read_from(
            "\x89\x50\x4e\x47\x0d\x0a\x1a\x0a\x00\x00\x00\x0d\x49\x48\x44\x52\x00\x00\x00\x02"s
            "\x00\x00\x00\x01\x01\x00\x00\x00\x00\xdc\x59\x42\x27\x00\x00\x00\x02\x74\x52\x4e"s
            "\x53\x00\x00\x76\x93\xcd\x38\x00\x00\x00\x0a\x49\x44\x41\x54\x78\x9c\x63\x70\x00"s
            "\x00\x00\x42\x00\x41\x29\x37\xf4\xef\x00\x00\x00\x00\x49\x45\x4e\x44\xae\x42\x60"s
            "\x82"s) == "00 ");

  const Board board = BitMatrix::from_strings({"110", "001"});
  std::string png;
  write_png(Layout::of_lights(Puzzle(Grid{{2, 3}})), 2, {&board, 1}, {},
            [&](std::string_view bytes) { png += bytes; });
  const std::size_t note = png.find("tEXt") - 4;
  png.erase(note, 12 + png[note + 3]);
  CHECK_THROWS_WITH(boards_read_from(png), mentions("`size"));
  CHECK(boards_read_from(png, {.shape = Shape{2, 3}}) == "110/001 ");
}

TEST_CASE("a drawing keeps its holes") {
  const BitMatrix mask = BitMatrix::from_strings({"011", "110"});
  for (const Board& board : {Board(mask), Board(2, 3)}) {
    std::string png;
    write_png(Layout::of_lights(Puzzle(Grid{.shape = {2, 3}, .mask = mask})), 2, {&board, 1}, {},
              [&](std::string_view bytes) { png += bytes; });
    const Picture picture = read_problem(Input::from_string(png)).picture;
    CHECK(picture.cells == board);
    CHECK(picture.mask == mask);
  }
}

TEST_CASE("a drawing in colours reads back, for its own modulus") {
  const Layout triangle = Layout::of_lights(Puzzle::polygon(Figure::triangle, 3));
  for (const Layout& layout : {Layout::of_lights(Puzzle(Grid{{2, 3}})),
                               Layout::of_lights(Puzzle(Grid{{1, 500}})), triangle}) {
    for (const Residue modulus : {3U, 12U}) {
      std::vector<Residue> cells(layout.size());
      for (std::size_t i = 0; i < cells.size(); ++i)
        cells[i] = static_cast<Residue>(i * 5 % modulus);
      const Board board = layout.from_residues(cells);
      std::string png;
      write_png(layout, modulus, {&board, 1}, {}, [&](std::string_view bytes) { png += bytes; });
      const Board read = read_problem(Input::from_string(png), {.modulus = modulus}).picture.cells;
      REQUIRE(read == board);
      CHECK_THROWS_WITH(boards_read_from(png), mentions(fmt::format("`modulus {}`", modulus)));
    }
  }
}

}  // namespace
}  // namespace lightsout::test
