#include "tests/modular/oracle.hpp"
#include "tests/support/catch.hpp"

namespace lightsout::test {
namespace {

// The boards, each as its rows joined by '/'.
std::string boards_in(const std::string& text, modular::Residue modulus,
                      const ReadOptions& options = {}) {
  modular::BoardReader reader(Input::from_string(text, "file"), modulus, options);
  std::string boards;
  while (const auto problem = reader.next()) {
    const Puzzle frame(Grid{{problem->board.rows(), problem->board.cols()}, {}, {}, problem->mask});
    boards += (boards.empty() ? "" : " | ") +
              modular::to_text(Layout::of_lights(frame), problem->board, modulus);
  }
  return boards;
}

Matrix matrix_in(const std::string& text, std::optional<modular::Residue> modulus = {}) {
  const modular::IntegerMatrix read =
      modular::read_matrix(Input::from_string(text, "file"), modulus);
  Matrix matrix(read.rows, Numbers(read.cols));
  for (const auto& [row, col, value] : read.entries) matrix[row][col] += value;
  return matrix;
}

}  // namespace

TEST_CASE("mod K, a board reads the same however it is written") {
  for (const std::string text : {"012\n210\n",
                                 "012/210",
                                 "0,1,2\r\n2,1,0\r\n",
                                 "0;1;2\n2;1;0",
                                 " 0\t1\t2 \n2 1 0\n\n",
                                 "My level 7\n\n# a comment\n.12\n21.",
                                 "0.0,1.0,2.0\n2e0,1,0",
                                 "\"0\",\"1\",\"2\"\n\"2\",\"1\",\"0\"",
                                 ",0,1,2\n0,0,1,2\n1,2,1,0",
                                 "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,2\n\"2\",2,1,0",
                                 "a,b,c\n0,1,2\n2,1,0",
                                 "| 0 | 1 | 2 |\n|---|---|---|\n| 2 | 1 | 0 |",
                                 "[0 1 2]\n[2 1 0]",
                                 "[[0 1 2]\n [2 1 0]]",
                                 "[\n [\n  0,\n  1,\n  2\n ],\n [\n  2,\n  1,\n  0\n ]\n]",
                                 "array([[0, 1, 2],\n [2, 1, 0]], dtype=uint8)",
                                 "A = [0 1 2; 2 1 0];",
                                 "A = [0 1 2\n2 1 0]",
                                 "{{0, 1, 2}, {2, 1, 0}}",
                                 R"(["012", "210"])",
                                 R"({"board": 1, "start": ["012", "210"]})",
                                 R"({"grid": [0,1,2,2,1,0], "rows": 2, "cols": 3})",
                                 "[\n{\n\"start\": \"012/210\", \"modulus\": 3}\n]",
                                 R"({"levels": [{"board": [[0,1,2],[2,1,0]]}]})",
                                 "board,presses,start\n1,4,012/210",
                                 "Levels\nname;grid\nfirst;\"012/210\""}) {
    INFO(text);
    CHECK(boards_in(text, 3) == "012/210");
  }
  CHECK(boards_in("0 11\n10 _\n\n[[7], [11]]\n1,2/3,4", 12) == "0 11/10 _ | 7/11 | 1 2/3 4");
  CHECK(boards_in("0122\n2100", 3, {.shape = Shape{2, 2}}) == "01/22 | 21/00");
  CHECK(boards_in("  1\n 2 0\n0 1 2", 3, {.figure = Figure::triangle}) == "__1/_20/012");
}

TEST_CASE("mod K, a bad board gets a message with its cause and its line") {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"012\n213", "line 2, column 3: '3' is not a state: mod 3, a cell is from 0 to 2"},
           {"0 1\n\n# note\n1 -1", "line 4, column 3: '-1' is not a state"},
           {"0 1\n10 1", "line 2, column 1: '10' is not a state"},
           {"0,1\n1,0.5", "line 2, column 3: '0.5' is not a state"},
           {"[[0,\n1],\n[1,\n7]]", "line 4, column 1: '7' is not a state"},
           {"{\"start\": \"01\"}\n{\"start\": [\"04\"]}", "line 2: '4' is not a state"},
           {"id,start\n1,01\n2,05", "line 3: '5' is not a state"},
           {"012\n21", "line 2: this row has 2 cells, and the rows above have 3"},
           {"O12\n210", "line 1, column 1: 'O12' is not a number"},
           {"NaN,1,2\n2,1,0", "line 1, column 1: 'NaN' is not a number"},
           {",1,2\n2,1,0", "line 2, column 1: the first row has an empty cell"},
           {"#DIV/0!,1,2\n2,1,0", "line 1, column 1: '#DIV/0!' is not a number"},
           {"board,start\n1,", "line 2: this level has no board"},
           {"0,,2\n2,1,0", "line 1, column 3: a cell is empty"},
           {"0,1,\n2,1,", "line 1: the last column is empty"},
           {"#.#\n...", "line 1, column 1: '#' starts a comment"},
           {"[0, 1, 2, 0]", "line 1: a flat list does not tell its rows"},
           {"[[0, 1], [2, 0]", "a bracket is never closed"},
           {R"({"start": "01", "modulus": 4})", "line 1: this level is mod 4"},
           {R"({"cells": "01"})", "line 1: this level has no board"},
           {"P1\n1 1\n1", "are read from text, CSV or JSON"}}) {
    INFO(text);
    CHECK_THROWS_WITH(boards_in(text, 3), mentions(message));
  }
  CHECK_THROWS_WITH(boards_in("010\n111", 200), mentions("above 10 states, cells need separators"));
}

TEST_CASE("a matrix holds any integers") {
  const Matrix expected = {{0, -3}, {3, 0}};
  for (const std::string text :
       {"0 -3\n3 0", "[[0, -3], [3.0, 0]]", "0,\u22123/3,0",
        "%%MatrixMarket matrix coordinate integer general\n2 2 3\n1 2 -3\n2 1 5\n2 1 -2",
        "%%MatrixMarket matrix coordinate integer skew-symmetric\n2 2 1\n2 1 3",
        "%%MatrixMarket matrix array real general\n2 2\n0\n3e0\n-3.0\n0"}) {
    INFO(text);
    CHECK(matrix_in(text) == expected);
  }
  CHECK(matrix_in("121/242") == Matrix{{1, 2, 1}, {2, 4, 2}});
  CHECK(matrix_in("1 -1000000000000000000000000000007", 1000) == Matrix{{1, -7}});
  CHECK_THROWS_WITH(matrix_in("1 1000000000000000000000000000007"), mentions("below 2^63"));
  CHECK_THROWS_WITH(matrix_in("1 2\n3 4.5"),
                    mentions("line 2, column 3: '4.5' is not a whole number"));
}

TEST_CASE("mod K, every way of writing a board reads back") {
  Random random(23);
  for (const modular::Residue modulus : {3U, 10U, 11U, 4'294'967'295U}) {
    for (const ModularSpecimen& specimen : every_geometry(random, 40)) {
      const modular::Game game(specimen.puzzle, modulus);
      const Layout& layout = game.lights.layout();
      const modular::Board board = modular::Generator(game).draw(random.word());
      TextBuffer json;
      append_json_line(
          json, ValueObject{{"start", modular::to_value(layout, board, modulus, Format::json)}});
      for (const std::string& text : {modular::to_lines(layout, board, modulus),
                                      modular::to_text(layout, board, modulus), json.text}) {
        INFO(text);
        REQUIRE(
            modular::read_problem(Input::from_string(text), modulus, {.figure = layout.figure()})
                .board == board);
      }
    }
  }
}

}  // namespace lightsout::test
