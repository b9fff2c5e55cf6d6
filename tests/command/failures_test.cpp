#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"

namespace lightsout::test {

TEST_CASE("bad usage gets exit 2 and one line that names the cause") {
  const Shell shell;
  for (const auto& [arguments, cause] : std::initializer_list<std::pair<std::string, std::string>>{
           {"", "command is missing"},
           {"nulity 5", "choose from nullity"},
           {"nullity", "size is missing"},
           {"nullity 0", "'0' is too small"},
           {"nullity -5", "'-5' is too small"},
           {"nullity 9..3", "backwards"},
           {"nullity 5x", "missing"},
           {"nullity 1e30", "too large"},
           {"nullity 5 6", "unexpected argument '6'"},
           {"nullity 5 --threads=-1", "--threads"},
           {"nullity 5 --threads -1", "--threads"},
           {"nullity 5 --thread 1", "unknown option"},
           {"nullity 5 --rule", "--rule"},
           {"nullity 5 -o --check", "--output"},
           {"nullity 5 --rule king --rule hex", "twice"},
           {"nullity 5 --rule rook", "plus, neighbours, diagonal, king, knight, hex, row-col"},
           {"nullity 5 --rule king --method gcd", "does not fit the king rule"},
           {"nullity 5,3x3x3 --method gcd", "does not fit a solid"},
           {"nullity 3..4 --rule merlin", "3x3 only"},
           {"nullity 5 --isa sse9", "portable"},
           {"nullity 5 --format png", "csv, json, bfile"},
           {"nullity 1..2x1..2 --format bfile", "one index"},
           {"nullity 5 --graph -", "takes the place"},
           {"nullity --graph - --topology torus", "cannot be combined"},
           {"nullity --graph - --method gcd", "does not fit a graph"},
           {"nullity --graph absent", "cannot read 'absent'"},
           {"nullity $'5\\n6'", "\\x0a"},
           {"kernel 1..5 --format png", "choose from csv"}}) {
    shell.expect_refusal("lightsout " + arguments, 2, cause);
  }
}

TEST_CASE("a job too large for the memory is refused before it starts") {
  const Shell shell;
  shell.expect_refusal("lightsout nullity 1..1e6 --method dense", 3, "EiB of memory");
  shell.expect_refusal("lightsout nullity 300 --method dense --memory 100M", 3, "and 100 MiB is");
  shell.expect_refusal("lightsout nullity 1e9x1e9x1e9", 3, "of memory");
  shell.expect_refusal("lightsout nullity 3000 --rule knight --check", 3, "--check");
}

TEST_CASE("a limit on address space cuts the threads, and not the table", "[address-limit]") {
  const Shell shell;
  CHECK(shell.output_of("ulimit -v 100000; lightsout nullity 1..99 --rule knight --threads 100") ==
        shell.output_of("lightsout nullity 1..99 --rule knight"));
}

TEST_CASE("a thread that OpenMP cannot start gets exit 3", "[address-limit]") {
  const Outcome outcome =
      Shell().run("OMP_STACKSIZE=1000000G lightsout nullity 1..999 --method gcd --threads 2");
  CHECK(outcome.code == 3);
  CHECK_THAT(outcome.err, mentions("lack of a resource"));
}

TEST_CASE("a size past the time limit has no row, and the sweep goes on") {
  const Outcome outcome = Shell().run("lightsout nullity 5,2e8,4 --method gcd --time-limit 50ms");
  CHECK(outcome.code == 3);
  CHECK(outcome.out == "rows,cols,nullity\n5,5,2\n4,4,4\n");
  CHECK_THAT(outcome.err, mentions("200000000x200000000"));
}

TEST_CASE("a refused run leaves the output file as it was") {
  const Shell shell;
  shell.write("table", "precious");
  shell.write("graph", "Bw\n");
  shell.expect_refusal("lightsout nullity 1e6 --method dense -o table", 3, "memory");
  shell.expect_refusal("echo '!' | lightsout nullity --graph - -o table", 2, "line 1");
  shell.expect_refusal("lightsout nullity --graph graph -o ./graph", 2, "overwrite");
  shell.expect_refusal("lightsout nullity 4 --rule merlin -o new", 2, "merlin");
  CHECK(shell.output_of("ls; cat table graph") == "graph\ntable\npreciousBw\n");
}

TEST_CASE("output that cannot be written gets exit 4, and leaves only whole rows") {
  const Shell shell;
  shell.expect_refusal("lightsout nullity 5 -o /dev/full", 4, "No space");
  shell.expect_refusal("lightsout kernel 5 >/dev/full", 4, "standard output");
  shell.expect_refusal("lightsout nullity 5 -o no/folder", 4, "no/folder");
  shell.expect_refusal("ulimit -f 1; lightsout nullity 1..999 -o short", 4, "short");
  const std::string kept = shell.read("short");
  CHECK(kept.ends_with('\n'));
  CHECK(shell.output_of("lightsout nullity 1..999").starts_with(kept));
}

TEST_CASE("a reader that stops early ends the run quietly") {
  CHECK(Shell().output_of("lightsout nullity 1..1e15 --rule row-col -q | head -2") ==
        "rows,cols,nullity\n1,1,0\n");
}

TEST_CASE("help and info describe the program") {
  const Shell shell;
  CHECK_THAT(shell.output_of("lightsout --help"), mentions("nullity SIZES"));
  CHECK_THAT(shell.output_of("lightsout nullity --help"), mentions("Examples:"));
  CHECK_THAT(shell.output_of("lightsout info --isa portable"), mentions("isa: portable\n"));
  CHECK_THAT(shell.output_of("OMP_NUM_THREADS=3 lightsout info"), mentions("threads: 3\n"));
}

}  // namespace lightsout::test
