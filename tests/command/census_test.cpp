// Questions about a stream of graphs, and the rows that are kept or tallied.
#include "tests/support/brief.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"

namespace lightsout::test {

TEST_CASE("depths, reach, solve and kernel answer a stream as they answer each graph") {
  const Shell shell;
  shell.output_of(is_brief() ? "nauty-geng -q 2 >graphs" : "nauty-geng -q 4 >graphs");
  const auto rows = [](const std::string& command) {
    return "lightsout " + command + " --graph - | tail -n +2 | cut -d, -f3-";
  };
  for (const std::string command :
       {"depths", "depths --only lit --check", "kernel", "solve --minimal", "reach --only lit"})
    CHECK(shell.run("cat graphs | " + rows(command)).out ==
          shell.output_of("while read -r g; do echo \"$g\" | " + rows(command) + "; done <graphs"));
  CHECK(shell.output_of("echo Bg | lightsout solve --graph - --only lit --hint --echo") ==
        "graph,vertices,solvable,presses,proven,solution,sequence,hint,graph6\n1,3,true,1,true,010,"
        "1,1,Bg\n");
  const Outcome unsolvable =
      shell.run("printf 'A_\\nA?\\n' | lightsout solve --graph - --rule neighbours --closest");
  CHECK((unsolvable.code == 1 && unsolvable.err.empty()));
  CHECK(unsolvable.out.ends_with("\n1,2,true,2,true,11,0\n2,2,false,0,true,00,2\n"));
}

TEST_CASE("a filter and a tally agree with the whole table") {
  const Shell shell;
  shell.output_of("nauty-geng -q 6 >graphs; nauty-geng -q 5 >>graphs");
  const std::string sweep = "lightsout minimal --graph graphs --echo ";
  const auto by_awk = [&](const std::string& test) {
    return shell.output_of(sweep + "| awk -F, 'NR == 1 || " + test + "'");
  };
  CHECK(shell.output_of(sweep + "--where 'nullity>0'") == by_awk("$3 > 0"));
  CHECK(shell.output_of(sweep + "--where 'presses >= nullity, vertices!=5,proven=true'") ==
        by_awk("$4 >= $3 && $2 != 5"));
  CHECK(shell.output_of(sweep + "--where 'presses<3,graph<=1e2'") == by_awk("$4 < 3 && $1 <= 100"));
  CHECK(shell.output_of(sweep + "--where nullity=2 --format graph6") ==
        shell.output_of(sweep + "| awk -F, '$3 == 2 {print $7}'"));
  CHECK(
      shell.output_of(sweep + "--tally vertices,presses") ==
      "vertices,presses,count\n" +
          shell.output_of(
              sweep + "| tail -n +2 | cut -d, -f2,4 | sort | uniq -c | awk '{print $2 \",\" $1}'"));
  CHECK(shell.output_of("lightsout nullity 1..19 --tally nullity --format json | tail -n 2") ==
        "{\"nullity\": 8, \"count\": 2}\n{\"nullity\": 16, \"count\": 1}\n");
  CHECK(shell.output_of("lightsout unreachable 3,4,59 --where "
                        "'unreachable>61440,unreachable<states' --tally rows") ==
        "rows,count\n59,1\n");
  CHECK(shell.output_of("printf '0 1\\n1 2\\n' | lightsout nullity --graph - --format graph6") ==
        "Bg\n");
  shell.expect_refusal(sweep + "--where size=3", 2, "graph, vertices, nullity");
  shell.expect_refusal(sweep + "--where nullity", 2, "no condition");
  shell.expect_refusal(sweep + "--where graph6=3", 2, "compares a text");
  shell.expect_refusal(sweep + "--tally nullity --format graph6", 2, "--tally");
  shell.expect_refusal("lightsout nullity 3 --format graph6", 2, "needs --graph");
}

TEST_CASE("a toy's own restriction holds in a table too") {
  const Shell shell;
  for (const std::string command : {"unreachable --start off", "solve --start lit:1"}) {
    CHECK(shell.output_of("lightsout " + command + " --preset brain-teaser --where rows=3") ==
          shell.output_of("lightsout " + command + " --preset merlin --only lit --where rows=3"));
  }
  CHECK(shell.output_of(
            "lightsout nullity 39,79 --solutions --where 'solutions>=2^64' --tally rows") ==
        "rows,count\n79,1\n");
}

TEST_CASE("a tally counts a bound as unknown") {
  const Outcome outcome = Shell().run("lightsout worst 5,19 --effort 1ms --tally presses");
  CHECK((outcome.code == 3 && outcome.out == "presses,count\n15,1\n?,1\n"));
  CHECK_THAT(outcome.err, mentions("19x19"));
}

TEST_CASE("the command counts solutions, orbits and ranks") {
  const Shell shell;
  CHECK(shell.output_of("lightsout nullity 4,79 --solutions --check") ==
        "rows,cols,nullity,solutions,classes\n4,4,4,16,5\n79,79,64,18446744073709551616,"
        "2305843011898064896\n");
  CHECK(shell.output_of("lightsout nullity 5 --solutions --start lit:r1c1")
            .ends_with("\n5,5,2,0,0\n"));
  CHECK(shell.output_of("lightsout minimal 4 --count")
            .ends_with("shortest_classes\n4,4,4,4,4,true,2,1\n"));
  CHECK(shell.output_of("lightsout minimal 5 --quiet-patterns --by-presses") ==
        "rows,cols,presses,solutions\n5,5,0,1\n5,5,12,2\n5,5,16,1\n");
  CHECK(shell.output_of("lightsout minimal 3..5 --quiet-patterns --format bfile") ==
        "3 0\n4 8\n5 12\n");
  const std::string path =
      "echo Bg | lightsout reach --graph - --rule neighbours --only lit --orbits --check";
  CHECK(shell.output_of(path + " --list | cut -d, -f3- | tail -n +2") ==
        "1,1,0,0,000,000\n2,4,1,1,001,001\n3,3,1,1,010,010\n");
  shell.write("wide", "1100\n0110\n1010\n");
  CHECK(shell.output_of("lightsout nullity --matrix wide --rank")
            .ends_with("nullity,lights,buttons,rank\n1,4,2,3,4,2\n"));
  CHECK(shell.output_of("lightsout kernel --matrix wide -o k.mtx; grep -v ^% k.mtx") ==
        "2 4 4\n1 1 1\n1 2 1\n1 3 1\n2 4 1\n");
  CHECK(shell.output_of("lightsout nullity --matrix k.mtx --rank").ends_with(",2,2,4,2\n"));
  shell.expect_refusal("lightsout nullity 5 --start on", 2, "needs --solutions");
  shell.expect_refusal("lightsout nullity --preset brain-teaser --solutions", 2, "free play");
  shell.expect_refusal("lightsout reach 3 --only alternate --orbits", 2, "depends on the turn");
}

}  // namespace lightsout::test
