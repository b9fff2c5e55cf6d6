// Matrices and stencils, whose entries are any integers.
#include <utility>

#include <fmt/core.h>

#include "tests/io/forms.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random.hpp"

namespace lightsout::test {
namespace {

using Rows = std::vector<std::vector<std::int64_t>>;

Rows integers_in(const std::string& text, std::optional<Residue> modulus = {}) {
  const auto read = std::get<IntegerMatrix>(read_matrix(Input::from_string(text), modulus));
  Rows rows(read.rows, std::vector<std::int64_t>(read.cols));
  for (const auto& [row, col, value] : read.entries) rows[row][col] += value;
  return rows;
}

TEST_CASE("a matrix holds any integers") {
  const Rows expected = {{0, -3}, {3, 0}};
  for (const std::string text :
       {"0 -3\n3 0", "[[0, -3], [3.0, 0]]", "0,\u22123/3,0",
        "%%MatrixMarket matrix coordinate integer general\n2 2 3\n1 2 -3\n2 1 5\n2 1 -2",
        "%%MatrixMarket matrix coordinate integer skew-symmetric\n2 2 1\n2 1 3",
        "%%MatrixMarket matrix array real general\n2 2\n0\n3e0\n-3.0\n0"}) {
    INFO(text);
    CHECK(integers_in(text) == expected);
  }
  CHECK(integers_in("121/242") == Rows{{1, 2, 1}, {2, 4, 2}});
  CHECK(integers_in("1 -1000000000000000000000000000007", 1000) == Rows{{1, -7}});
  CHECK_THROWS_WITH(integers_in("1 1000000000000000000000000000007"), mentions("below 2^63"));
  CHECK_THROWS_WITH(integers_in("1 2\n3 4.5"),
                    mentions("line 2, column 3: '4.5' is not a whole number"));
}

TEST_CASE("with two states, any integers count mod 2") {
  for (const char* text :
       {"1 2\n3 -5", "12/35", "[[11, 10], [-1, 7.0]]", R"({"grid": [[1, 2], [3, 5]]})"})
    CHECK(bits_read_from(text).to_string() == "10/11");
  CHECK(bits_read_from("0,1,2\n1,0,0\n1,1,0\n0,1,1").to_string() == "100/110/011");
}

TEST_CASE("a stencil may be one line, and gets no advice that is for boards") {
  const auto stencil = [](const char* text) {
    return std::get<BitMatrix>(read_stencil(Input::from_string(text), 2)).to_string();
  };
  CHECK(stencil("111 101 111") == "111/101/111");
  CHECK(stencil("0 -1 0/-1 4 -1/0 -1 0") == "010/101/010");
  for (const char* text : {"[1, 0, 0, 1]", "1,1,\n0,1,", "1O1/010", "1q1/010"})
    CHECK_THROWS_WITH(stencil(text), !mentions("`"));
}

TEST_CASE("Matrix Market's fields and symmetries are read, and a repeated pattern counts once") {
  const auto matrix = [](const std::string& text) {
    return bits_read_from("%%MatrixMarket matrix " + text).to_string();
  };
  CHECK(matrix("coordinate pattern general\n1 2 3\n1 1\n1 1\n1 2") == "11");
  CHECK(matrix("coordinate integer general\n1 2 3\n1 1 1\n1 1 1\n1 2 1") == "01");
  CHECK(matrix("array integer skew-symmetric\n3 3\n1\n2\n-3") == "010/101/010");
  CHECK(matrix("coordinate complex hermitian\n2 2 1\n2 1 1.0 0.0") == "01/10");
  CHECK(matrix("array real general\n1 1\n9007199254740993") == "1");
  CHECK_THROWS_WITH(matrix("array complex general\n1 1\n1 1"), mentions("whole number"));
  CHECK_THROWS_WITH(matrix("array real general\n1 1\n1.00000000000000000001"),
                    mentions("whole number"));
}

}  // namespace
}  // namespace lightsout::test
