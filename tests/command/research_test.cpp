// Columns of graphs, arithmetic in tests, b-files both ways, Smith forms and polynomials.
#include <lightsout/modular/ring.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"

namespace lightsout::test {

TEST_CASE("a graph's own columns are those that nauty counts") {
  const Shell shell;
  shell.output_of("nauty-geng -q 6 >graphs");
  const std::string sweep = "lightsout nullity --graph graphs ";
  for (const auto& [test, option] : {std::pair("edges=7", "-e7"),
                                     {"min_degree=2", "-d2"},
                                     {"max_degree=3", "-D3"},
                                     {"components=1", "-c1:"}})
    CHECK(shell.output_of(sweep + "--format graph6 --where " + test) ==
          shell.output_of(std::string("nauty-pickg -q ") + option + " graphs"));
  CHECK(shell.output_of("nauty-gentreeg -q 6 | lightsout nullity --graph - --tally leaves") ==
        "leaves,count\n2,1\n3,2\n4,2\n5,1\n");
  CHECK(shell.output_of(sweep + "--where edges=0 --echo") ==
        "graph,vertices,nullity,graph6\n1,6,0,E???\n");
  CHECK(shell.output_of("printf '0 0\\n0 1\\n2\\n' | lightsout minimal --graph - --rule neighbours "
                        "--start off --tally edges,components,min_degree") ==
        "edges,components,min_degree,count\n1,2,0,1\n");
  shell.expect_refusal("lightsout nullity 1..5 --where edges=1", 2, "no column 'edges'");
}

TEST_CASE("a test takes arithmetic") {
  const Shell shell;
  const std::string sweep = "lightsout nullity 1..12x1..12 ";
  for (const auto& [test, by_awk] :
       {std::pair("nullity%2=1", "$3 % 2 == 1"),
        {"2nullity >= rows + cols - 4", "2 * $3 >= $1 + $2 - 4"},
        {"(rows-cols)%5=4", "($1 - $2 + 20) % 5 == 4"},
        {"rows(rows+1)/2<cols,0<nullity", "$1 * ($1 + 1) / 2 < $2 && $3 > 0"},
        {"rows-cols=-3", "$1 - $2 == -3"},
        {"2^(rows*cols)>10^40", "$1 * $2 > 132"}})
    CHECK(shell.output_of(sweep + "--where '" + test + "'") ==
          shell.output_of(sweep + "| awk -F, 'NR == 1 || " + by_awk + "'"));
  shell.expect_refusal(sweep + "--where 'rows%=1'", 2, "not a formula");
  shell.expect_refusal(sweep + "--where 'rows+colls=1'", 2, "no column 'colls'");
  shell.expect_refusal(sweep + "--where '1=1'", 2, "names no column");
  CHECK_THAT(shell.run(sweep + "--where 'rows/2=1'").err, mentions("not a whole number"));
  // A column that only a formula names is computed too.
  CHECK(shell.output_of(
            "lightsout nullity 4..5 --solutions --where 2classes=10 --column rows --offset 1") ==
        "1 4\n");
}

TEST_CASE("a tally is a b-file, and a b-file is checked against a published one") {
  const Shell shell;
  const std::string census =
      "for n in 1 2 3 4 5 6; do nauty-geng -qc $n; done | lightsout nullity --graph - --where "
      "nullity=0 --tally vertices ";
  CHECK(shell.output_of(census + "--format bfile") == "1 1\n2 0\n3 1\n4 2\n5 9\n6 33\n");
  CHECK(shell.output_of("lightsout nullity 4..9 --where nullity=0 --tally rows --format bfile") ==
        "4 0\n5 0\n6 1\n7 1\n8 1\n9 0\n");
  CHECK(shell.output_of("lightsout nullity 4..9 --where 'rows>7' --tally rows --format bfile") ==
        "8 1\n9 1\n");
  shell.write("b.txt",
              "\xef\xbb\xbf# A comment\r\n\r\n1 1\r\n2\t0 \r\n 3  01 # one more\r\n4 2\r\n\r\n");
  const Outcome agreed = shell.run(census + "--against b.txt");
  CHECK(agreed.code == 0);
  CHECK_THAT(agreed.err, mentions("4 terms agree with b.txt, and 2 are new"));
  shell.expect_refusal("lightsout nullity 1..9 --against b.txt", 5, "term 1 is 0, but b.txt has 1");
  CHECK(shell.run("lightsout nullity 7..9 --against b.txt").code == 2);
  shell.expect_refusal("lightsout nullity 1..9 --tally rows,cols --format bfile", 2, "one column");

  // The terms that a resumed run finds stored are compared too.
  shell.output_of(
      "lightsout nullity 1..20 -o own.bfile; lightsout nullity 1..9 --format bfile >good; sed "
      "'s/^5 2/5 3/' good >bad");
  CHECK_THAT(shell.run("lightsout nullity 1..30 -o own.bfile --resume --against good").err,
             mentions("9 terms agree with good, and 21 are new"));
  CHECK(shell.run("lightsout nullity 1..30 -o own.bfile --resume --against bad").code == 5);
  CHECK(shell.read("own.bfile") == shell.output_of("lightsout nullity 1..30 --format bfile"));
  CHECK(shell.run("lightsout nullity 1..30 -o good --against good").code == 2);
  for (const char* text : {"1 0\n2\n", "1 0\n2 0 0\n", "1 0\n1 1\n", "1 0\n<html>\n"}) {
    shell.write("broken", text);
    shell.expect_refusal("lightsout nullity 1..3 --against broken", 2, "line 2");
  }
}

TEST_CASE("the Smith form gives sandpile groups") {
  if (!modular::kHasFlint) return;
  const Shell shell;
  CHECK(shell.output_of("lightsout determinant 1,5 --smith --check") ==
        "rows,cols,determinant,invariant_factors\n1,1,1,\n5,5,0,33 0 0\n");
  CHECK(shell.output_of("lightsout determinant 3 --smith --stencil 4-x-y-x^-1-y^-1")
            .ends_with("\n3,3,100352,4 112 224\n"));
  CHECK(shell.output_of("lightsout determinant 1..7 --tally determinant") ==
        "determinant,count\n-34391,1\n-7,1\n-3,1\n0,2\n1,1\n2197,1\n");
  shell.expect_refusal("lightsout determinant 3 --smith --modulus 5", 2, "modulus");
}

TEST_CASE("a stencil may be a polynomial") {
  const Shell shell;
  const auto same = [&](const std::string& command, const std::string& one,
                        const std::string& other) {
    CHECK(shell.run("lightsout " + command + " " + one).out ==
          shell.run("lightsout " + command + " " + other).out);
  };
  same("kernel 7 --topology torus", "--stencil 1+x+y", "--stencil 000/011/010");
  same("solve --size 4x5 --start lit:r2c2", "--stencil 'x^{-1} y + 1 + x**2'",
       "--stencil 00000/00101/01000");
  same("nullity 1..9 --modulus 3", "--stencil '(1+x+x^-1)(y^(-1)+1+y)'", "--rule king");
  for (const std::string options : {"", " --topology torus", " --modulus 3"})
    same("nullity 2..5x2..5x2..5" + options, "--stencil 1+x+y+z+x^-1+y^-1+z^-1", "");
  CHECK(
      shell.output_of("lightsout nullity 4x4x4 --topology torus --stencil 1+z").ends_with(",16\n"));
  shell.output_of(
      "lightsout generate 3x3x3 --stencil 1+2x-yz --modulus 3 --presses 2 -o solid.json");
  CHECK_THAT(shell.output_of("lightsout solve solid.json --minimal"), mentions("2 presses"));
  shell.expect_refusal("lightsout nullity 5 --stencil 1-x", 2, "both a polynomial and a picture");
  shell.expect_refusal("lightsout nullity 5 --stencil 1+x+w", 2, "no polynomial");
  shell.expect_refusal("lightsout nullity 5 --stencil 1+x+z", 2, "takes a solid");
  shell.expect_refusal("lightsout nullity 3x3x3 --stencil 010/111/010", 2, "not a picture");
}

TEST_CASE("a sheet shows pars, starts and graphs, and its PNG still reads back") {
  const Shell shell;
  shell.write("cycle", "a b\nb c\nc d\nd e\ne a\n");
  for (const std::string puzzle :
       {"4", "4 --modulus 3", "--graph cycle", "--graph cycle --modulus 4", "3 --shape triangle",
        "--mask 011/111/110"}) {
    CAPTURE(puzzle);
    const std::string generate = "lightsout generate " + puzzle + " --count 3 ";
    shell.output_of(generate + "-o levels.png; " + generate + "-o levels.json");
    const std::string answers =
        shell.output_of("lightsout solve levels.json --minimal --format csv");
    CHECK(shell.output_of("lightsout solve levels.png --minimal --format csv") == answers);
    CHECK(shell
              .run("lightsout solve levels.json -o answers.png && lightsout verify levels.json "
                   "--solution answers.png")
              .code == 0);
    CHECK(shell.output_of(generate + "--format svg | sed -n 's/.*>par \\([0-9]*\\)<.*/\\1/p'") ==
          shell.output_of(
              "lightsout solve levels.json --minimal --format csv | tail -n +2 | cut -d, -f3"));
  }
  const auto count = [&](const std::string& command, const std::string& element) {
    return shell.output_of("lightsout " + command + " --format svg | grep -c '" + element + "'");
  };
  CHECK(count("solve --size 3", "<circle") == "5\n");
  CHECK(count("solve --graph cycle", "<line") == "5\n");
  CHECK(count("solve --graph cycle", ">e</text>") == "1\n");
  CHECK(shell.output_of(
            "nauty-geng -q 4 | lightsout solve --graph - --format svg | grep -c '<line'") ==
        "33\n");
  CHECK(shell.output_of("nauty-geng -q 4 | lightsout generate --graph - --format png | lightsout "
                        "solve - --format csv") ==
        shell.output_of("nauty-geng -q 4 | lightsout generate --graph - --format json | lightsout "
                        "solve - --format csv"));
  CHECK_THAT(shell.run("lightsout solve --size 5 --start lit:r1c1 --format svg").out,
             mentions(">unsolvable<"));
  shell.expect_refusal("lightsout generate 3 --format svg | lightsout solve -", 2, "is an SVG");
}

TEST_CASE("on a sheet, one graph keeps each level's own names") {
  const Shell shell;
  shell.write("first", "a b\nb c\n");
  shell.write("second", "x y\ny z\n");
  CHECK(shell.output_of(
            "for graph in first second; do lightsout generate --graph $graph --format json; "
            "done | lightsout solve - --format svg | grep -c '>[ax]</text>\\|>y</text>'") == "3\n");
}

TEST_CASE("a distance past stabilizers has its bounds at a time limit") {
  const Shell shell;
  shell.write("none.mtx", "%%MatrixMarket matrix coordinate pattern general\n1 3969 0\n");
  time_limit_for([&](const std::string& limit) {
    const Outcome cut = shell.run(
        "lightsout minimal 63 --topology torus --stencil 1+x+y --quiet-patterns --stabilizers "
        "none.mtx" +
        limit);
    return cut.code == 3 && cut.out.ends_with(",false,62\n");
  });
}

TEST_CASE("the everyday help is short, and names what it leaves out") {
  const Shell shell;
  const std::string help = shell.output_of("lightsout solve --help");
  CHECK(help.find("Examples:") < help.find("--rule NAME"));
  CHECK(help.find("--shard I/K") == std::string::npos);
  CHECK_THAT(help, mentions("--shard"));
  CHECK_THAT(shell.output_of("lightsout solve --help-all"), mentions("--shard I/K"));
}

}  // namespace lightsout::test
