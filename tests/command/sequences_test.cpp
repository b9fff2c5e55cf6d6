// Families of sizes, b-files, and tables that are extended.
#include <fmt/core.h>

#include "tests/support/brief.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/long_runs.hpp"

namespace lightsout::test {

TEST_CASE("a family of sizes gives the rows of the list that it stands for") {
  const Shell shell;
  const auto rows = [&](const std::string& sizes, const std::string& cut = "1-") {
    return shell.output_of("lightsout nullity " + sizes + " | cut -d, -f" + cut);
  };
  CHECK(rows("1..10:3") == rows("1,4,7,10"));
  CHECK(rows("1..4:2x2..9:7") == rows("1x2,1x9,3x2,3x9"));
  CHECK(rows("'2^n-1 for n = 1..4'", "2-") == rows("1,3,7,15"));
  CHECK(rows("'n x (n+1) for n in 1..5:2'", "2-") == rows("1x2,3x4,5x6"));
  CHECK(rows("'n(n+1)/2 x 2n+1 x (n-3)^2+1 for n=1..3'", "2-") == rows("1x3x5,3x5x2,6x7x1"));
  CHECK(rows("'2..4x5..99 by antidiagonals'") == rows("2x5,2x6,3x5,2x7,3x6,4x5"));
  CHECK(rows("'6n+5 for n=0..1'") == "n,rows,cols,nullity\n0,5,5,2\n1,11,11,6\n");
  // These are sieved as a whole.
  for (const std::string sizes : {"3..3000:2", "'3n+2 for n=0..400'", "'1..70 by antidiagonals'",
                                  "5..900:3 --singular --check-sample 9 -q"}) {
    CHECK(rows(sizes) == rows(sizes + " --method gcd"));
  }
  shell.expect_refusal("lightsout nullity 'n x n'", 2, "for n = 1..50");
  shell.expect_refusal("lightsout nullity 'n-3 for n=1..9'", 2, "at n = 1, 'n-3' is too small");
  shell.expect_refusal("lightsout nullity '2^n for n=1..99'", 2, "at n = 63");
  shell.expect_refusal("lightsout nullity 'n/2 for n=2..3'", 2, "not a whole number");
  shell.expect_refusal("lightsout nullity 'k for k=1..3'", 2, "the variable is n");
  shell.expect_refusal("lightsout nullity 'n for n=1..1e9'", 3, "10^7");
  shell.expect_refusal("lightsout nullity 1..9:0", 2, "too small");
  shell.expect_refusal("lightsout nullity 1..99:2 --primitive", 2, "plain ranges");
}

TEST_CASE("a b-file that would have gaps is refused, with the remedy") {
  const Shell shell;
  for (const auto& [arguments, remedy] :
       {std::pair("nullity 1..9 --singular", "--offset 1 numbers the rows that are kept"),
        {"nullity 5x1..9 --singular", "--column cols"},
        {"nullity 1..9 --primitive --modulus 3", "--column rows"},
        {"minimal 1..9 --where 'presses>9' --shard 1/2", "--offset"},
        {"nullity 5,3,5", "--offset"},
        {"nullity 1..9:2 -o new --resume", "--offset"},
        {"nullity '3 x 10^30+n for n=1..5:2'", "--offset"}}) {
    shell.expect_refusal(fmt::format("lightsout {} --format bfile", arguments), 2, remedy);
  }
  CHECK(shell.output_of("lightsout nullity 3..4,5 -o b159257.txt; cat b159257.txt") ==
        "3 0\n4 4\n5 2\n");
  shell.expect_refusal("lightsout nullity 3..5,9 -o b159257.txt --resume", 2, "--offset");
}

TEST_CASE("a b-file has its terms in full, and ends before a missing one") {
  const Shell shell;
  CHECK(shell.output_of("lightsout unreachable 59 --format bfile") ==
        shell.output_of("python3 -c 'print(59, 2**3481 - 2**3459)'"));
  // The sizes after the end are not even tried, and the later ones would take years.
  for (const std::string where :
       {"--threads 1", "--threads 3", "-o b; cat b; exit 1", "-o b --resume; cat b; exit 1"}) {
    const Outcome outcome =
        shell.run("lightsout minimal 2..200 --rule neighbours --format bfile -q " + where);
    CHECK((outcome.code == 1 && outcome.out == "2 2\n"));
    CHECK_THAT(outcome.err, mentions("ends before term 3"));
  }
  CHECK(shell
            .run("for i in 1 2; do lightsout minimal 2..6 --rule neighbours --format bfile "
                 "--shard $i/2 -o $i.shard; done; lightsout merge ?.shard")
            .out == "2 2\n");
}

TEST_CASE("an offset numbers a b-file's lines, and its terms are plain integers") {
  const Shell shell;
  CHECK(shell.output_of("lightsout nullity 1..11 --singular --column rows --offset 1") ==
        "1 4\n2 5\n3 9\n4 11\n");
  CHECK(shell.output_of("lightsout nullity 5,3,5 --offset 0") == "0 2\n1 0\n2 2\n");
  CHECK(shell.output_of("lightsout nullity '2n for n=1..2' --format bfile") == "1 0\n2 4\n");
  CHECK(shell.output_of("lightsout nullity '1..2 by antidiagonals' --format bfile") ==
        "1 0\n2 1\n3 1\n");
  CHECK(shell.output_of("lightsout depths 1..2 --offset 0 | cut -d' ' -f2 | xargs") ==
        "1 1 1 4 6 4 1\n");
  CHECK(shell.output_of("lightsout unreachable 59 --offset 59") ==
        shell.output_of("python3 -c 'print(59, 2**3481 - 2**3459)'"));
  const Outcome cut =
      shell.run("lightsout minimal 2,3,2 --rule neighbours --start lit:r1c1,r2c2 --offset 1");
  CHECK((cut.code == 1 && cut.out == "1 1\n"));
  CHECK_THAT(cut.err, mentions("ends before term 2"));
  shell.expect_refusal("lightsout nullity 1..3 --offset 1 --format csv", 2, "are for b-files");
  shell.expect_refusal("lightsout nullity 1..3 --column size", 2, "rows, cols, nullity");
  shell.expect_refusal("lightsout depths 1..3 --format bfile", 2, "needs --offset");
}

TEST_CASE("a b-file takes an unsolvable size's other columns, and no bound as a value") {
  const Shell shell;
  const std::string sweep = "lightsout solve --size 1..6 --rule neighbours --offset 1 ";
  CHECK(shell.run(sweep + "--where solvable=true --column rows").out == "1 2\n2 4\n3 6\n");
  CHECK(shell.run(sweep + "--column solvable | cut -d' ' -f2 | xargs").out == "0 1 0 1 0 1\n");
  CHECK(shell.output_of("lightsout solve --size 38..39 --offset 38").ends_with("\n39 561\n"));
  CHECK(shell.output_of("lightsout solve --size 38..39 --where presses=561 --tally rows") ==
        "rows,count\n39,1\n");
  CHECK(shell.output_of("lightsout minimal 1x2 --quiet-patterns --by-presses --offset 0") ==
        "0 1\n1 0\n2 1\n");
}

TEST_CASE("resuming a b-file that ended before a term tries that term again") {
  Thinning thinning(2);
  const Shell shell;
  const std::string options = " --only lit --orbits --offset 1";
  for (const std::string sizes : {"1..3,4x5", "1..3,4x5,2x3"}) {
    if (thinning.skips()) continue;
    const Outcome cut = shell.run("rm -f b*; lightsout reach 1..3,4x5 --memory 20M -o b" + options);
    CHECK((cut.code == 3 && cut.err.find("ends before term 4") != std::string::npos));
    CHECK(
        shell.output_of(fmt::format("lightsout reach {}{} -o b --resume; cat b", sizes, options)) ==
        shell.output_of(fmt::format("lightsout reach {}{}", sizes, options)));
  }
}

TEST_CASE("numbered terms and tallies resume, and merge from shards, to the bytes of one run") {
  const Shell shell;
  for (const std::string options : {"--singular --offset 7", "--tally nullity --where 'rows>9'"}) {
    const std::uint64_t sizes = gcd_sweep_sizes(30000);
    const std::string sweep =
        fmt::format("lightsout nullity 1..{} --method gcd {}", sizes, options);
    CAPTURE(sweep);
    const std::string whole = shell.output_of("rm -f part* cut*; " + sweep);
    CHECK(shell.output_of("for i in 1 2 3; do " + sweep +
                          " --shard $i/3 -o part$i; done; lightsout merge part?") == whole);
    REQUIRE(stop_midway(shell, sweep + " -o cut --threads 1 --isa portable", "cut.checkpoint",
                        is_brief() ? 0 : 50) == 137);
    CHECK(shell.output_of(sweep + " -o cut --resume; cat cut") == whole);
    CHECK(work_of_last_run(shell, "cut").items < sizes);
    CHECK(shell.output_of(sweep + " -o cut --resume; cat cut") == whole);
  }
  const std::string sieved = "lightsout nullity 1..9000 --tally nullity";
  CHECK(shell.output_of("for i in 1 2; do " + sieved +
                        " --shard $i/2 -o s$i; done; lightsout merge s?") ==
        shell.output_of(sieved + " --method gcd"));
}

TEST_CASE("resuming a finished table with more sizes computes only the new rows") {
  const Shell shell;
  struct Case {
    std::string shorter, longer, options;
    std::uint64_t new_items;
  };
  for (const auto& [shorter, longer, options, new_items] :
       {Case{"minimal 1..3", "minimal 1..6", "", 3},
        {"nullity 1..30", "nullity 1..500", "", 470},
        {"nullity 1..100,7x9", "nullity 1..100,7x9..11", "--format json", 2},
        {"nullity 1..100", "nullity 1..300", "--singular --offset 1", 200},
        {"nullity 1..100", "nullity 1..100,101..900", "--primitive", 1},
        {"nullity '1..3 by antidiagonals'", "nullity '1..5 by antidiagonals'", "--format bfile", 9},
        {"unreachable 2", "unreachable 2..3", "", 1},
        {"depths '2n for n=1..1' --resume", "depths '2n for n=1..2'", "", 1}}) {
    CAPTURE(longer, options);
    shell.output_of(fmt::format("rm -f table*; lightsout {} {} -o table", shorter, options));
    CHECK(shell.output_of(
              fmt::format("lightsout {} {} -o table --resume; cat table", longer, options)) ==
          shell.output_of(fmt::format("lightsout {} {}", longer, options)));
    CHECK(work_of_last_run(shell, "table").items == new_items);
    CHECK(is_complete(shell, "table"));
  }
}

TEST_CASE("a table is extended only where its rows start the longer one, and is otherwise kept") {
  const Shell shell;
  for (const auto& [shorter, longer, cause] :
       {std::tuple("nullity 1..5", "nullity 1..3", "must start with the old"),
        {"nullity 1..2x1..2", "nullity 1..3x1..3", "must start with the old"},
        {"nullity 1..2", "nullity 1..2,2x2x2", "same columns"},
        {"nullity 1..2", "nullity 1..4 --rule king", "--rule"},
        {"minimal 1..2", "minimal 1..4 --start random", "no --start, against --start random"},
        {"nullity 3..4", "nullity 3..5 --topology torus", "against --topology torus"},
        {"nullity 3x5 --format bfile", "nullity 3..4x5 --format bfile", "same side"},
        {"nullity 1..100 --primitive", "nullity 1..200 --primitive", "after a comma"},
        {"nullity 1..2 --tally nullity", "nullity 1..4 --tally nullity", "tally"},
        {"unreachable 2 --format json", "unreachable 2..3 --format json", "report on one size"}}) {
    const std::string before =
        shell.output_of(fmt::format("rm -f table*; lightsout {} -o table; cat table*", shorter));
    shell.expect_refusal(fmt::format("lightsout {} -o table --resume", longer), 2, cause);
    CHECK(shell.output_of("cat table*") == before);
  }
  shell.output_of("lightsout nullity 1..9 --method gcd -o long.csv");
  const std::string longer = "lightsout nullity 1..9000 --method gcd";
  CHECK(shell.run("ulimit -f 20; " + longer + " -o long.csv --resume").code == 4);
  CHECK(shell.output_of(longer + " -o long.csv --resume; cat long.csv") == shell.output_of(longer));
}

}  // namespace lightsout::test
