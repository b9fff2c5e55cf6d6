#include <lightsout/io/answer_reader.hpp>
#include <lightsout/io/sequence.hpp>

#include "tests/support/catch.hpp"

namespace lightsout::test {

TEST_CASE("an answer's numbers are whole, and are never rounded") {
  const auto answer_with = [](const std::string& field) {
    return AnswerReader(Input::from_string(R"({"solvable": true, "solution": "1", )" + field + "}"))
        .next()
        .value();
  };
  CHECK(answer_with(R"("presses": 1)").presses == 1);
  for (const std::string key : {"\"board\"", "\"presses\""}) {
    for (const char* value : {"1.5", "-1", "1e300", "true", "\"1\""})
      CHECK_THROWS_WITH(answer_with(key + ": " + value), mentions(key + " is not a whole number"));
  }
}

TEST_CASE("the rows of a table are answers too, for any modulus") {
  AnswerReader reader(
      Input::from_string(
          R"({"rows": 2, "cols": 2, "solvable": true, "solution": "02/10", "sequence": "r1c2 r2c1"}
{"graph": "C~", "solvable": true, "solution": "1020"}
{"graph": "C~", "solvable": false, "solution": null, "witness": null})"),
      3);
  const StatedAnswer first = reader.next().value();
  CHECK(first.board.to_string() == "02/10");
  CHECK(first.sequence == "r1c2 r2c1");
  CHECK(reader.next().value().board.to_string() == "1020");
  CHECK(reader.next().value().board.rows() == 0);
}

TEST_CASE("a file of presses is read without its comments") {
  CHECK(read_sequence(Input::from_string("# mine\n1 2 # two\n\n3")) == "1 2 3 ");
  CHECK(read_sequence(Input::from_string("# board 1\n# in order: 4 5\n101\n")) == "4 5 ");
}

}  // namespace lightsout::test
