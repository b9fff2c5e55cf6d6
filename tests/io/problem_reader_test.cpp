#include <lightsout/base/error.hpp>
#include <lightsout/io/format.hpp>
#include <lightsout/io/graph_reader.hpp>
#include <lightsout/io/matrix_reader.hpp>
#include <lightsout/io/problem_reader.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/random.hpp"

namespace lightsout::test {
namespace {

std::string boards_in(const std::string& contents, const ReadOptions& options = {}) {
  ProblemReader reader(Input::from_string(contents, "file"), options);
  std::string all;
  while (const auto problem = reader.next()) {
    all += problem->picture.cells.to_string() +
           (problem->puzzle ? ":" + problem->puzzle->matrix().to_string() : "") + " ";
  }
  return all;
}

std::string graph_in(const std::string& contents) {
  GraphReader reader(Input::from_string(contents, "file"));
  const std::string matrix = Puzzle(reader.next().value()).matrix().to_string();
  return matrix + " from " + std::to_string(reader.vertex_numbers().at(0));
}

}  // namespace

TEST_CASE("two boards read the same in every format") {
  for (const char* contents :
       {"110\n001\n\n010\n111\n",
        "110/001\n010|111",
        "# Level 1\n110\n001\n# Level 2\n010\n// note\n111",
        "Box 1\n\t110\n\t001\n\nx,y,z\n0,1,0\n1,1,1",
        "# one\n110\n001\n\nLevel 2\n010\n111",
        "2 3\n110\n001\n2 3\n010\n111",
        "[[1,1,0],[0,0,1]]\n[[0,1,0],[1,1,1]]",
        "[\n[[1,1,0],\n[0,0,1]],\n[[false,true,false],[1.0,1,1]]]",
        "[[1 1 0]\n [0 0 1]]\n[[0. 1. 0.]\n [1. 1. 1.]]",
        R"([["110","001"],["010/111"]])",
        R"([['x','x','.'],['.','.','x']] ["010", "111"])",
        R"([{"start": "110/001"}, {"board": 2, "solution": ["010", "111"]}])",
        "#1\n110\n001\n#2\n010\n111",
        "# 10\n110\n001\n\n#11:\n010\n111",
        "Two boards:\n```text\n110\n001\n```\n```\n010\n111\n```\n",
        "```json\n[[1,1,0],[0,0,1]]\n[[0,1,0],[1,1,1]]\n```",
        "```csv\nlevel,board\n1,110/001\n2,010/111\n```",
        "level,board\n1,110/001\n2,\"010/111\"\n",
        "board;presses;solution\n1;3;110/001\n2;4;010/111\n",
        "P1\n# note\n3 2\n1 1 0\n0 0 1\nP1 3 2 010111",
        "P4\n3 2\n\xc0\x20P4 3 2\n\x5f\xff"}) {
    CAPTURE(contents);
    CHECK(boards_in(contents) == "110/001 010/111 ");
  }
  CHECK(boards_in("O#\n#o", {.lit_symbols = "O"}) == "10/01 ");
  CHECK(boards_in("O#\n#o", {.lit_symbols = "#"}) == "01/10 ");
}

TEST_CASE("Flip IDs and button lists bring their own puzzles") {
  // Pressing the first cell toggles both, and pressing the second only itself.
  CHECK(boards_in("Saved games\n2x1r:D,4\n") == "01:10/11 ");
  CHECK(boards_in("1x2:d,4") == "0/1:10/11 ");
  CHECK(boards_in("[.#.] (0,1) (2) {3,5}\n") == "010:10/10/01 ");
}

TEST_CASE("images are read back as they were written") {
  Random random(31);
  for (const auto& [side, count] :
       {std::pair(1, 1), {5, 1}, {5, 7}, {67, 2}, {399, 1}, {401, 1}, {333, 3}}) {
    const Layout layout = Layout::of_lights(
        Puzzle(Grid{{static_cast<std::uint64_t>(side), static_cast<std::uint64_t>(side + 1)}}));
    std::vector<Board> boards;
    std::string expected;
    std::string pbm;
    std::string png;
    for (int i = 0; i < count; ++i) {
      expected += boards.emplace_back(random.matrix(side, side + 1)).to_string() + " ";
      write_pbm(boards.back().bits(), [&](std::string_view bytes) { pbm += bytes; });
    }
    write_png(layout, 2, boards, {}, [&](std::string_view bytes) { png += bytes; });
    CAPTURE(side, count);
    CHECK((boards_in(pbm) == expected));
    CHECK((boards_in(png) == expected));
    CHECK_THROWS_WITH(boards_in(png.substr(0, png.size() - 20)), mentions("cut short"));
    png[20] ^= 1;
    CHECK_THROWS_WITH(boards_in(png), mentions("bad PNG"));
  }
}

TEST_CASE("a bad board is refused with its place and cause") {
  for (const auto& [contents, cause] : std::initializer_list<std::pair<std::string, std::string>>{
           {"[[1,0],\n [1,0,1]]", "line 2, column 3: this row has 3"},
           {"[[1,0],[1,2]]", "column 11"},
           {". # .\n# . q", "line 2, column 5"},
           {"l0l01\n01010", "line 1, column 1"},
           {"NaN,NaN,1\n0,1,0", "line 1, column 1"},
           {"101/010\nl0l/010", "line 2, column 1"},
           {"XOX\nOXO", "ambiguous"},
           {"1\t\t1", "empty"},
           {"1, ,1", "empty"},
           {"[[1,10]]", "'10' is neither"},
           {"[[1,0],[1,0]", "before its brackets close"},
           {std::string(100'000, '['), "nested past"},
           {"{\"a\":" + std::string(100'000, '['), "nested past"},
           {"{\"start\": [1,]}", "bad JSON"},
           {"{\"name\": 1}", "has no board"},
           {"P1 2 2 1 0 1", "ends in row 2"},
           {"P1 2 1\n1 x", "line 2, column 3"},
           {"P5 2 2 255 ", "P1 or P4"},
           {"P4 99999999999 99999999999\n", "of memory"},
           {"P4 99999999999999999999999 1\n", "past 2^62"},
           {"5x5c#123", "random seed"},
           {"99999x99999:ff,ff", "hex digits, and has 2"},
           {"2x1:g,4", "column 5: 'g'"},
           {"[.#] (0,2)", "column 9: there is no light 2"},
           {"[.#] (0", "never closed"}}) {
    CAPTURE(contents.substr(0, 40));
    CHECK_THROWS_WITH(boards_in(contents), mentions(cause));
  }
}

TEST_CASE("a graph reads the same as an edge list, in DIMACS and in Matrix Market") {
  for (const char* contents :
       {"1 2\n3\n", "# note\nsource,target\n2,1,0.5\n1,2,1\n3,3,1", "c note\np edge 3 1\ne 1 2\n",
        "%%MatrixMarket matrix coordinate pattern symmetric\n% note\n3 3 1\n2 1\n",
        "%%MatrixMarket matrix array real general\n3 3\n0\n2.5\n0\n0\n0\n0\n0\n0\n0\n"}) {
    CAPTURE(contents);
    CHECK(graph_in(contents) == "110/110/001 from 1");
  }
  CHECK(graph_in("10 70\n") == "11/11 from 10");
  CHECK_THROWS_WITH(graph_in("1 2\n2 b\n"), mentions("line 2, column 3"));
  CHECK_THROWS_WITH(graph_in("p edge 2 1\ne 1 3\n"), mentions("from 1 to 2"));
  CHECK_THROWS_WITH(graph_in("p edge 3 3\ne 1 2\n"), mentions("promises 3"));
  CHECK_THROWS_WITH(graph_in("p edge 3 9223372036854775808\n"), mentions("there are 0"));
  CHECK_THROWS_WITH(graph_in("p edge 99999999999 1\n"), mentions("limit"));
}

TEST_CASE("a Matrix Market matrix is taken mod 2, and need not be square") {
  const std::string banner = "%%MatrixMarket matrix coordinate integer general\n";
  const auto matrix = [](const std::string& text) {
    return std::get<Puzzle>(read_matrix(Input::from_string(text))).matrix().to_string();
  };
  CHECK(matrix(banner + "2 3 3\n1 1 1\n2 3 -3\n1 2 2\n") == "100/001");
  CHECK(matrix("%%MatrixMarket matrix array integer symmetric\n2 2\n0\n1\n1\n") == "01/11");
  CHECK_THROWS_WITH(matrix(banner + "2 3 1\n1 1 0.5\n"), mentions("whole number"));
  CHECK_THROWS_WITH(matrix(banner + "2 3 2\n1 1 1\n"), mentions("ends"));
  CHECK_THROWS_WITH(graph_in(banner + "2 3 0\n"), mentions("`matrix"));
}

}  // namespace lightsout::test
