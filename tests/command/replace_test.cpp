#include <fmt/core.h>

#include "tests/support/catch.hpp"
#include "tests/support/long_runs.hpp"

namespace lightsout::test {

TEST_CASE("a finished shard outlasts a second run that is stopped, which can be resumed") {
  const Shell shell;
  const std::string sweep = "lightsout nullity 1..40000 --method gcd --shard 1/1 -o a";
  const std::string before = shell.output_of(sweep + "; cat a a.meta.json");
  const std::string table = shell.output_of("lightsout merge a");
  REQUIRE(stop_midway(shell, sweep + " --threads 1 --isa portable", "a.replacement") == 137);
  CHECK((shell.output_of("cat a a.meta.json") == before));
  CHECK((shell.output_of("lightsout merge a*") == table));
  shell.expect_refusal(sweep, 2, "a.replacement holds an unfinished sweep");

  CHECK(shell.output_of(sweep + " --resume; ls") == "a\na.meta.json\n");
  CHECK(work_of_last_run(shell, "a").items < 40000);
  CHECK((shell.output_of("lightsout merge a") == table));
}

TEST_CASE("a run that fails keeps the finished file, and says so") {
  const Shell shell;
  for (const char* old : {"nullity 5 -o old", "nullity 5 >old", "nullity 5 --shard 1/1 >old"}) {
    const std::string before =
        shell.output_of(fmt::format("rm -f old*; lightsout {}; cat old", old));
    const Outcome outcome = shell.run("ulimit -f 2; lightsout nullity 1..999 -o old");
    CHECK(outcome.code == 4);
    CHECK_THAT(outcome.err, mentions("old is kept"));
    CHECK(shell.read("old") == before);
  }
  const std::string before = shell.output_of("lightsout nullity 5 -o table; cat table");
  CHECK(shell.run("ulimit -f 1; lightsout kernel 79 -o table").code == 4);
  CHECK(shell.read("table") == before);
}

TEST_CASE("replacing a sweep by other output is announced") {
  const Shell shell;
  shell.output_of("lightsout nullity 1..9 -o table; chmod 640 table; ln -s table link");
  shell.output_of("lightsout nullity 1..9 -o table");
  const Outcome outcome = shell.run("lightsout nullity 5 -o link");
  CHECK(outcome.code == 0);
  CHECK_THAT(outcome.err, mentions("the sizes 1..9, against the sizes 5"));
  CHECK(shell.output_of("ls; stat -c %a table; cat link") ==
        "link\ntable\ntable.meta.json\n640\nrows,cols,nullity\n5,5,2\n");
  CHECK_THAT(shell.run("lightsout kernel 5 -o table").err, mentions("now replaced"));
  CHECK(shell.output_of("ls") == "link\ntable\n");
  CHECK(shell.read("table") == shell.output_of("lightsout kernel 5"));
}

TEST_CASE("a run that a limit cuts short does not replace a whole one of the same sweep") {
  const Shell shell;
  const std::string sweep = "lightsout minimal 39 --search walsh -o table";
  const std::string before = shell.output_of(sweep + "; cat table");
  const Outcome outcome = shell.run(sweep + " --isa portable --threads 1 --time-limit 20ms");
  CHECK(outcome.code == 3);
  CHECK(shell.read("table") == before);
}

}  // namespace lightsout::test
