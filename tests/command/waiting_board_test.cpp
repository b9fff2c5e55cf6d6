#include "tests/support/brief.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"

#if defined(__linux__)

namespace lightsout::test {
namespace {

// Runs what follows on a pipe that holds the file `input` already, so that nothing depends on time.
const std::string kOnFullPipe =
    "rm -f full; { cat input; : >full; } | { until [ -e full ]; do :; done; ";

}  // namespace

TEST_CASE("each command that takes a default board refuses one that is waiting") {
  Thinning thinning(2);
  const Shell shell;
  shell.write("input", "110/001/000\n");
  for (const std::string command :
       {"solve --size 3", "solve --size 3 --modulus 3", "solve --mask 111/111/111",
        "solve --preset merlin", "solve --size 5", "solve --size 2..3",
        "solve --size 2..3 --modulus 3", "solve --size 3 --where nullity=0",
        "verify --size 3 --solution 101/010/101", "verify --size 3 --modulus 3 --solution on",
        "minimal 3", "minimal 3 --modulus 3", "unreachable 3 --only lit",
        "unreachable 3 --modulus 3 --list"}) {
    if (thinning.skips()) continue;
    shell.expect_refusal("lightsout " + command + " <input", 2, "a board is waiting");
    shell.expect_refusal(kOnFullPipe + "lightsout " + command + "; exit; }", 2, "--start on");
  }
  shell.expect_refusal("lightsout solve --size 3 <input", 2, "add -;");
  CHECK(shell.output_of("lightsout minimal 3 --start - <input") ==
        shell.output_of("lightsout minimal 3 --start 110/001/000"));
  CHECK(shell.output_of("lightsout solve --size 3 - <input") ==
        shell.output_of("lightsout solve input"));
  CHECK_THAT(shell.output_of("lightsout solve --size 3 --start on <input"), mentions("5 presses"));
  shell.output_of("lightsout solve --size 3 | lightsout verify --size 3 --solution /dev/fd/0");
}

TEST_CASE("what is sent to the command alone is refused in any form, and is left unread") {
  const Shell shell;
  for (const std::string input : {"111\n101\n111\n", "110/001/00\n", R"({"start": [[1, 0]]})"}) {
    shell.write("input", input);
    shell.expect_refusal("lightsout solve --size 3 <input", 2, "is waiting on standard input");
    const Outcome outcome = shell.run(
        "mkfifo pipe; exec 3<>pipe; rm pipe; cat input >&3; lightsout solve --size 3 <&3; echo $?\n"
        "head -c $(wc -c <input) <&3");
    CHECK(outcome.out == "2\n" + input);
  }
}

TEST_CASE("a loop over sizes keeps its input, also where that looks like a board") {
  Thinning thinning(7);
  const Shell shell;
  const std::string loop = "while read n; do lightsout solve --size $n --top-row; done";
  for (const std::string sizes : {"3 4 5x7", "9 10 11 100 101", "2 10 11", "3 100 101 110"}) {
    for (const std::string modulus : {"", " --modulus 7"}) {
      if (thinning.skips()) continue;
      const std::string define = "lightsout() { command lightsout \"$@\"" + modulus + "; }\n";
      shell.run("printf '%s\\n' " + sizes + " >input");
      const std::string expected =
          shell.run(define + "for n in " + sizes + "; do lightsout solve --size $n --top-row; done")
              .out;
      CHECK(!expected.empty());
      CHECK(shell.run(define + loop + " <input").out == expected);
      CHECK(shell.run(define + kOnFullPipe + loop + "; }").out == expected);
    }
  }
  shell.output_of("seq 8 12 >input; " + kOnFullPipe + loop + "; }");
}

TEST_CASE("an idle pipe does not hold the command up") {
  const Outcome outcome = Shell().run("mkfifo pipe; lightsout solve --size 3 <>pipe");
  CHECK(outcome.code == 0);
  CHECK_THAT(outcome.out, mentions("5 presses"));
  CHECK_THAT(outcome.err, mentions("standard input is not read"));
}

}  // namespace lightsout::test

#endif
