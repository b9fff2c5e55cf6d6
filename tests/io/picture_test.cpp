#include <lightsout/io/problem_reader.hpp>

#include "tests/support/catch.hpp"

namespace lightsout::test {
namespace {

std::string cells_of(const std::string& text) {
  return read_problem(Input::from_string(text, "board")).picture.cells.to_string();
}

}  // namespace

TEST_CASE("a picture reads the same however its cells are written") {
  for (const char* text : {"101\n010",
                           "\n\n 1 0 1 \n0\t1\t0\n\n",
                           "1,0,1\n0,1,0\n,,\n",
                           "1;0;1;\n0;1;0",
                           "101/010",
                           "101|010",
                           "x.X\n.*.",
                           "#-#\n-#-",
                           "O.o\n.O.",
                           "1.1\n.1.",
                           "1.0 0.0 1.0\n-0. 1. 0.",
                           "1.000e+00,0.000e+00,1e0\n0e0,1.000E+00,0.0",
                           "True,False,TRUE\nfalse,true,false",
                           "\"1\",\"0\",\"1\"\n\"0\",\"1\",\"0\"",
                           "2 3\n101\n010",
                           "3x2\n\n101\n010",
                           "Level 1\n101\n010",
                           "# a mask\n101\n// middle\n010\n% end",
                           "a,b,c\n1,0,1\n0,1,0",
                           "0,1,2\n1,0,1\n0,1,0",
                           "101\n\n010",
                           "1_1\n_1_"}) {
    CAPTURE(text);
    CHECK(cells_of(text) == "101/010");
  }
}

TEST_CASE("a first line of zeros and ones is a size only where it cannot be a row") {
  CHECK(cells_of("10\n01") == "10/01");
  CHECK(cells_of("1 1\n0 1") == "11/01");
  CHECK(cells_of("1") == "1");
  CHECK(cells_of("1 10\n1111100000") == "1111100000");
}

TEST_CASE("a row that starts with '#' is no heading") {
  CHECK(cells_of("#0\n0#") == "10/01");
  CHECK(cells_of("01\n#1") == "01/11");
}

TEST_CASE("holes keep their places in rows of several words") {
  const std::string lit(70, '1');
  const std::string text = lit + "1/_" + lit + "/" + lit + "1/" + lit + "_/" + lit + "1";
  const Picture picture = read_problem(Input::from_string(text)).picture;
  CHECK(picture.cells.count() == 5 * 71 - 2);
  CHECK(picture.mask == picture.cells.bits());
}

TEST_CASE("a bad picture is refused with its line and column") {
  CHECK_THROWS_WITH(cells_of("101\n01"), mentions("board, line 2, column 1: this row has 2"));
  CHECK_THROWS_WITH(cells_of("101/01"), mentions("line 1, column 5"));
  CHECK_THROWS_WITH(cells_of("1q1\n010"), mentions("line 1, column 2: 'q'"));
  CHECK_THROWS_WITH(cells_of("121\n010"), mentions("line 1, column 2: '2'"));
  CHECK_THROWS_WITH(cells_of("#q#\n.#."), mentions("line 1, column 2: 'q'"));
  CHECK_THROWS_WITH(cells_of("NaN,0,1\n0,1,0"), mentions("line 1, column 1: 'N'"));
  CHECK_THROWS_WITH(cells_of("1,,1\n0,,0"), mentions("column 3: a cell is empty"));
  CHECK_THROWS_WITH(cells_of("1 0.5 1"), mentions("'0.5' is neither"));
  CHECK_THROWS_WITH(cells_of("3\n101\n010"), mentions("promises 3 rows"));
  CHECK_THROWS_WITH(cells_of("7\t8\n1011"), mentions("'7\\x098' is neither a row"));
  CHECK_THROWS_WITH(cells_of("#O#\nO#O"), mentions("ambiguous"));
  CHECK_THROWS_WITH(cells_of("\n# nothing here\n"), mentions("no picture"));
}

}  // namespace lightsout::test
