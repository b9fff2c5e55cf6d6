#include "tests/support/brief.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"

namespace lightsout::test {

TEST_CASE("minimal and unreachable take graph streams, and agree with one graph at a time") {
  const Shell shell;
  shell.output_of(is_brief() ? "nauty-geng -q 2 >graphs" : "nauty-geng -q 4 >graphs");
  shell.output_of("echo :Fa@x^ >>graphs");
  const std::string each = "while read -r g; do echo \"$g\" | lightsout ";
  CHECK(shell.output_of("lightsout minimal --graph graphs --check | tail -n +2 | cut -d, -f4") ==
        shell.output_of(
            each + "solve --graph - --minimal --format csv | tail -1 | cut -d, -f4; done <graphs"));
  for (const std::string play : {"", "--only lit --start lit:0"}) {
    CHECK(shell.output_of("lightsout unreachable --graph graphs " + play +
                          " | tail -n +2 | cut -d, -f2-") ==
          shell.output_of(each + "unreachable --graph - " + play +
                          " | tail -1 | cut -d, -f2-; done <graphs"));
  }
  CHECK(shell.output_of("printf 'A_\\nBw\\n' | lightsout unreachable --graph - --echo") ==
        "graph,vertices,states,unreachable,graph6\n1,2,4,2,A_\n2,3,8,6,Bw\n");
  const Outcome unsolvable =
      shell.run("printf 'A_\\nA?\\n' | lightsout minimal --graph - --rule neighbours --echo");
  CHECK(unsolvable.code == 1);
  CHECK(
      unsolvable.out ==
      "graph,vertices,nullity,presses,lower_bound,proven,graph6\n1,2,0,2,2,true,A_\n2,2,2,,,,A?\n");
  CHECK_THAT(unsolvable.err, mentions("graph 2 is unsolvable"));
  CHECK(shell.output_of("lightsout minimal --preset orbix --format bfile").starts_with("1 "));
}

TEST_CASE("every sweep of graphs resumes, and merges from shards, to the bytes of one run") {
  Thinning thinning(7);
  const Shell shell;
  shell.output_of("nauty-geng -q 7 >graphs");
  for (const std::string question :
       {"nullity", "minimal", "unreachable", "unreachable --only lit"}) {
    for (const std::string source : {"--graph graphs", "--graph - < <(cat graphs)"}) {
      if (thinning.skips()) continue;
      const std::string sweep = "lightsout " + question + " " + source;
      CAPTURE(sweep);
      const std::string whole = shell.output_of(sweep);
      CHECK(shell.output_of("rm -f part* cut*; for i in 1 2 3; do " + sweep +
                            " --shard $i/3 -o part$i; done; lightsout merge part?") == whole);
      CHECK(shell.run("ulimit -f 6; " + sweep + " -o cut.csv --checkpoint-every 1ms").code == 4);
      CHECK(shell.output_of(sweep + " -o cut.csv --resume; cat cut.csv") == whole);
    }
  }
}

TEST_CASE("a damaged line deep in a stream is named, after the rows before it") {
  const Outcome outcome = Shell().run(
      "(nauty-geng -q 7; echo; echo '# note'; echo 'F@@@!'; echo A_) | lightsout nullity --graph - "
      "| wc -l");
  CHECK(outcome.out == "1045\n");
  CHECK_THAT(outcome.err, mentions("line 1047, column 5"));
}

TEST_CASE("a census of small graphs has the rows of the general methods") {
  const Shell shell;
  shell.output_of(
      "(nauty-geng -q 5; echo '?'; echo :Fa@x^; for n in 13 31 32 33; do nauty-genrang -q -g -S1 "
      "-P1/12 $n 9; done; nauty-geng -q 3) >graphs");
  for (const std::string job :
       {"nullity --echo", "nullity --rule neighbours --singular",
        "nullity --tally vertices,nullity", "minimal", "minimal --rule neighbours"}) {
    CAPTURE(job);
    const Outcome found = shell.run("lightsout " + job + " --graph graphs");
    const Outcome expected = shell.run("lightsout " + job + " --graph graphs --method dense");
    CHECK((found.code < 2 && found.code == expected.code && found.out == expected.out &&
           found.err == expected.err));
  }
  for (const std::string damaged : {"Bx", "B!", "Bww"})
    CHECK_THAT(shell.run("printf 'Bw\\nBg\\n" + damaged + "\\n' | lightsout nullity --graph -").err,
               mentions("line 3"));
}

}  // namespace lightsout::test
