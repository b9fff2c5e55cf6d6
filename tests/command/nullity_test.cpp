#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"

namespace lightsout::test {

TEST_CASE("nullity writes its table in each format") {
  const Shell shell;
  CHECK(shell.output_of("lightsout nullity 4..5,2x3") ==
        "rows,cols,nullity\n4,4,4\n5,5,2\n2,3,2\n");
  CHECK(shell.output_of("lightsout nullity 5,2x2x3") ==
        "rows,cols,layers,nullity\n5,5,1,2\n2,2,3,0\n");
  CHECK(shell.output_of("lightsout nullity 4..5 --format bfile") == "4 4\n5 2\n");
  CHECK(shell.output_of("lightsout nullity 2x1..3 --format bfile") == "1 1\n2 0\n3 2\n");
  CHECK(shell.output_of("lightsout nullity 5 --format text") ==
        "    rows     cols  nullity\n       5        5        2\n");
  CHECK(shell.output_of("lightsout nullity 5,3x2^60 --rule row-col -o t.jsonl; cat t.jsonl") ==
        "{\"rows\": 5, \"cols\": 5, \"nullity\": 8}\n"
        "{\"rows\": 3, \"cols\": \"1152921504606846976\", \"nullity\": \"1152921504606846975\"}\n");
}

TEST_CASE("the classic tables have their published digests") {
  // Of the b-files of OEIS A159257 and A165738.
  const Shell shell;
  CHECK_THAT(shell.output_of("lightsout nullity 1..25000 --method gcd --format bfile | sha256sum"),
             mentions("daf391700da741ae3a897ef0c733ce4bd08534e7a07714c020331105b0943ad2"));
  CHECK_THAT(
      shell.output_of("lightsout nullity 1..1000 --topology torus --format bfile | sha256sum"),
      mentions("9f8d7103d8c33d80b76f3dc88f17c27fe1760781c01c5cd1bcb226df769f9048"));
}

TEST_CASE("a table has the same bytes at any thread count, instruction set and method") {
  const Shell shell;
  const std::string sweep = "lightsout nullity 100,1..40,7x1..60,110,5 --rule hex ";
  const std::string expected = shell.output_of(sweep + "--threads 1");
  CHECK(std::count(expected.begin(), expected.end(), '\n') == 104);
  for (const char* options : {"--threads 2 --check", "--threads 7 --method dense", "--isa portable",
                              "--threads 4 --method dense --memory 24M"}) {
    CHECK(shell.output_of(sweep + options) == expected);
  }
}

TEST_CASE("stencils and masks come from files") {
  const Shell shell;
  shell.write("plus", ".#.\r\n###\r\n.#.\r\n");
  shell.write("corner", "110\n110\n000\n");
  CHECK(shell.output_of("lightsout nullity 4 --stencil plus") == "rows,cols,nullity\n4,4,4\n");
  CHECK(shell.output_of("lightsout nullity --mask corner --rule king") ==
        "rows,cols,nullity\n3,3,3\n");
  shell.expect_refusal("lightsout nullity 4 --mask corner", 2, "mask is 3x3");
}

TEST_CASE("a stream of graphs keeps its order, and its rows before a damaged line") {
  const Shell shell;
  CHECK(shell.output_of("printf 'Bw\\n:An\\n' | lightsout nullity --graph - --echo") ==
        "graph,vertices,nullity,graph6\n1,3,2,Bw\n2,2,1,:An\n");
  CHECK(shell.output_of("echo 'C\\' | lightsout nullity --graph - --echo --format json") ==
        "{\"graph\": 1, \"vertices\": 4, \"nullity\": 1, \"graph6\": \"C\\\\\"}\n");
  CHECK(shell.output_of("lightsout nullity --graph -") == "graph,vertices,nullity\n");

  std::string graphs;
  std::string expected;
  for (int i = 1; i <= 20000; ++i) {
    graphs += i % 3 == 0 ? "Bw\n" : "A?\n";
    expected += std::to_string(i) + (i % 3 == 0 ? " 2\n" : " 0\n");
  }
  shell.write("graphs", graphs + "B\nBw\n");
  const Outcome outcome = shell.run("lightsout nullity --graph graphs --threads 3 --format bfile");
  CHECK(outcome.code == 2);
  CHECK((outcome.out == expected));
  CHECK_THAT(outcome.err, mentions("graphs, line 20001"));
}

TEST_CASE("a graph's row comes out before the next graph goes in") {
  const Shell shell;
  CHECK(shell.output_of("coproc lightsout nullity --graph - --format bfile\n"
                        "echo Bw >&${COPROC[1]}; read -t 30 -u ${COPROC[0]} row; echo $row") ==
        "1 2\n");
}

TEST_CASE("kernel prints the quiet patterns") {
  const Shell shell;
  CHECK(shell.output_of("lightsout kernel 2x1") ==
        "# nullity 1\n\n# quiet pattern 1: 2 presses\n1\n1\n");
  CHECK(shell.output_of("lightsout kernel 3") == "# nullity 0\n");
  CHECK(shell.output_of("lightsout kernel 5 --format csv --check") ==
        "pattern,presses,buttons\n1,12,10101/10101/00000/10101/10101\n"
        "2,16,01110/10101/11011/10101/01110\n");
  CHECK(shell.output_of("echo A_ | lightsout kernel --graph - --format json") ==
        R"({"graph": 1, "vertices": 2, "pattern": 1, "presses": 2, "buttons": "11"})"
        "\n");
}

}  // namespace lightsout::test
