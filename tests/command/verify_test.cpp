#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"

namespace lightsout::test {

TEST_CASE("verify takes what solve wrote, unsolvable boards included") {
  const Shell shell;
  shell.write("boards", "11\n\n10\n\n00\n");
  const std::string verify = " | lightsout verify boards --solution -";
  for (const std::string format : {"text", "json"}) {
    CHECK_THAT(shell.output_of("lightsout solve boards --format " + format + verify),
               mentions("board 2: accepted: the witness proves"));
  }
  const Outcome outcome = shell.run("lightsout solve boards --format csv" + verify);
  CHECK(outcome.code == 1);
  CHECK_THAT(outcome.out, mentions("no witness to check\nboard 3: accepted"));
  CHECK(shell.run("printf '# board 1: unsolvable\\n11' | lightsout verify --start 11 --solution -")
            .code == 1);
}

}  // namespace lightsout::test
