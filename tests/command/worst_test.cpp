#include "tests/support/catch.hpp"
#include "tests/support/long_runs.hpp"
#include "tests/support/shell.hpp"

namespace lightsout::test {

TEST_CASE("worst writes a row for each size or graph") {
  const Shell shell;
  CHECK(shell.output_of("lightsout worst 3..5,10^6") ==
        "rows,cols,nullity,presses,upper_bound,proven\n3,3,0,9,9,true\n4,4,4,7,7,true\n"
        "5,5,2,15,15,true\n1000000,1000000,0,1000000000000,1000000000000,true\n");
  CHECK(shell.output_of("lightsout worst 3..5 --closest") ==
        "rows,cols,nullity,lights_left,upper_bound,proven\n3,3,0,0,0,true\n4,4,4,2,2,true\n"
        "5,5,2,1,1,true\n");
  CHECK(shell.output_of("echo C~ | lightsout worst --graph - --echo") ==
        "graph,vertices,nullity,presses,upper_bound,proven,graph6\n1,4,3,1,1,true,C~\n");
  CHECK(shell.output_of("lightsout worst --preset cube").ends_with("\n1,54,6,30,30,true\n"));
  CHECK(shell.output_of("lightsout worst --preset brain-teaser").ends_with(",11,11,true\n"));
}

TEST_CASE("solve needs the stated presses for a hardest board") {
  const Shell shell;
  CHECK_THAT(shell.output_of("lightsout worst 16 --board | lightsout solve --minimal"),
             mentions("124 presses, the fewest"));
  CHECK_THAT(shell.output_of("lightsout worst 3 --only lit --board | lightsout solve --only lit"),
             mentions("10 presses, the fewest"));
}

TEST_CASE("an open worst case gets its bounds and exit code 3, and stays out of a b-file") {
  const Shell shell;
  for (const std::string limit : {"--effort 50ms", "--time-limit 0.5s"}) {
    const Outcome table = shell.run("lightsout worst 18..20 " + limit);
    CHECK(table.code == 3);
    CHECK_THAT(table.out, mentions(",false\n20,20,0,400,400,true\n"));
    CHECK(table.err.starts_with("lightsout: 19x19: the worst case is not proven; it lies from 1"));
  }
  CHECK(shell.run("lightsout worst 18..20 --effort 50ms --format bfile").out == "18 324\n");
}

TEST_CASE("worst says that it may run long") {
  const Outcome outcome = Shell().run(
      "lightsout worst 19 --threads 1 2>said &\n"
      "for i in $(seq 6000); do [ -s said ] && break; sleep 0.01; done; kill -9 $!; cat said");
  CHECK_THAT(outcome.out, mentions("may run long"));
}

TEST_CASE("worst gives the same table from shards, and after it was killed", "[long]") {
  const Shell shell;
  const std::string command = "lightsout worst 14..19 --board --effort 0.6s -q ";
  const std::string whole = shell.run(command).out;
  shell.run(command + "--shard 1/2 -o 1.shard; " + command + "--shard 2/2 -o 2.shard");
  CHECK(shell.run("lightsout merge 1.shard 2.shard").out == whole);

  const std::string resumable = command + "-o table.csv --resume --checkpoint-every 10ms";
  stop_midway(shell, resumable, "table.csv.checkpoint", 200);
  CHECK(shell.run(resumable).code == 3);
  CHECK(shell.read("table.csv") == whole);
  shell.expect_refusal(
      "lightsout worst 14..19 --board --effort 1s --shard 2/2 -o 2.shard --overwrite 2>/dev/null;"
      "lightsout merge 1.shard 2.shard",
      2, "--effort");
}

TEST_CASE("solve --closest leaves the fewest lights, and still says unsolvable") {
  const Shell shell;
  shell.write("boards.txt",
              "11000\n00000\n00000\n00000\n00000\n\n11000\n10000\n00000\n00000\n00000\n");
  const Outcome table = shell.run("lightsout solve boards.txt --closest --format csv");
  CHECK(table.code == 1);
  CHECK(table.out.starts_with("board,solvable,presses,proven,solution,lights_left\n1,false,"));
  CHECK(table.out.ends_with(",1\n2,true,1,true,10000/00000/00000/00000/00000,0\n"));
  CHECK_THAT(shell.run("lightsout solve boards.txt --closest").out,
             mentions("1 light is wrong after"));
  CHECK_THAT(shell.run("lightsout solve boards.txt --closest --format json").out,
             mentions("\"lights_left\": 1, \"lights_left_bound\": 1, \"wrong\": ["));
}

TEST_CASE("worst and --closest refuse options that do not fit") {
  const Shell shell;
  shell.expect_refusal("lightsout worst 3 --closest --only alternate", 2, "depends on the turn");
  shell.expect_refusal("lightsout solve --size 3 --closest --only lit", 2, "free play");
  shell.expect_refusal("lightsout solve --size 3 --closest --all", 2, "--closest");
  shell.expect_refusal("lightsout worst 3 --board --format bfile", 2, "--board");
  shell.expect_refusal("lightsout worst 3 --effort much", 2, "--effort");
}

TEST_CASE("depths counts by types where the states are too many") {
  const Shell shell;
  shell.write("sum.py",
              "import sys\nprint(sum(int(line.split()[1]) for line in sys.stdin) == 2**287)\n");
  CHECK(shell.output_of("lightsout depths 17 --format bfile | python3 sum.py") == "True\n");
  CHECK(
      shell.output_of("lightsout depths 17").starts_with("presses,states\n0,1\n1,289\n2,41616\n"));
}

TEST_CASE("the hardest board brings its puzzle to solve") {
  const Shell shell;
  for (const std::string game : {"4 --rule knight", "3 --target on", "2 --modulus 4"}) {
    for (const std::string format : {"csv", "json"}) {
      CHECK(shell.output_of("lightsout worst --board " + game + " --format " + format +
                            " | lightsout solve - --minimal --format csv | cut -d, -f3") ==
            shell.output_of("lightsout worst " + game + " | cut -d, -f4"));
    }
  }
}

}  // namespace lightsout::test
