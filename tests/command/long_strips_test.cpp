#include "tests/support/brief.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"

namespace lightsout::test {

// These narrow strips' nullities repeat with periods that divide 2^8 3^2 5 7 17 31, which is
// 42497280. So 10^30 times that, plus n, is as good as that plus n, which the usual methods take.
TEST_CASE("a strip past 2^62 has the nullity that its period gives") {
  Thinning thinning(3);
  const Shell shell;
  for (const std::string options :
       {"--check", "--check --topology cylinder", "--check --topology torus", "--rule king",
        "--rule hex --topology torus", "--stencil 011/010/100 --topology cylinder"}) {
    for (const std::string size : {"4 x (42497280*@+n)", "(42497280*@+n) x 3"}) {
      if (thinning.skips()) continue;
      CAPTURE(options, size);
      const auto nullities = [&](const std::string& factor) {
        return shell.output_of("lightsout nullity '" +
                               std::string(size).replace(size.find('@'), 1, factor) +
                               " for n = 0..29' --format bfile " + options);
      };
      CHECK(nullities("10^30") == nullities("1"));
    }
  }
}

TEST_CASE("long and short sides share a table, in every format") {
  const Shell shell;
  CHECK(shell.output_of("lightsout nullity 5,1..2x10^20+1,2^62x1") ==
        "rows,cols,nullity\n5,5,2\n1,100000000000000000001,1\n2,100000000000000000001,1\n"
        "4611686018427387904,1,0\n");
  CHECK(shell.output_of("lightsout nullity 1x10^20..10^20+2 --singular --format json") ==
        "{\"rows\": 1, \"cols\": \"100000000000000000001\", \"nullity\": 1}\n");
  CHECK(shell.output_of("lightsout nullity 1x10^20..10^20+2 --offset 1 --column cols "
                        "--where 'nullity>0'") == "1 100000000000000000001\n");
  CHECK(shell.output_of("lightsout nullity '1 x 3^n for n=1..99' --tally nullity") ==
        "nullity,count\n0,99\n");

  const std::string sweep = "lightsout nullity 1..40x10^41-1";
  shell.output_of(sweep + " --shard 1/2 -o 1.shard && " + sweep + " --shard 2/2 -o 2.shard");
  CHECK(shell.output_of("lightsout merge 1.shard 2.shard") == shell.output_of(sweep));
}

TEST_CASE("what a side past 2^62 does not fit is refused by name") {
  const Shell shell;
  for (const auto& [request, cause] : std::initializer_list<std::pair<std::string, std::string>>{
           {"nullity 10^30", "the limit is 2^62"},
           {"nullity 10^30x10^30", "the limit is 2^62"},
           {"minimal 3x10^30", "is for the nullity"},
           {"nullity 3x10^1000", "1,000 digits"},
           {"nullity 2^62x10^30", "only one side"},

           {"nullity 3x10^30..5", "runs backwards"},
           {"nullity 3x10^30 --rule row-col", "takes a stencil"},
           {"nullity 3x10^30 --topology klein", "takes a stencil"},
           {"nullity 3x10^30 --mask 11/11", "without holes"},
           {"nullity 3x10^30 --modulus 3", "two states"},
           {"nullity 3x10^30 --method chase", "not chase"},
           {"nullity 3x10^30 --rule king --check", "second method"},
           {"nullity 3x10^30 --rank", "is for the nullity"},
           {"nullity 3x10^30 --format bfile", "--offset"}}) {
    shell.expect_refusal("lightsout " + request, 2, cause);
  }
  shell.expect_refusal("lightsout nullity 3x1..10^30", 3, "10^5 sizes");
  shell.expect_refusal("lightsout nullity 10^9x10^30 --rule king", 3, "memory");
  const Outcome huge = shell.run("lightsout nullity 2x10^30 --rule king");
  CHECK(huge.code == 3);
  CHECK_THAT(huge.err, mentions("2x1000000000000000000000000000000 has no row: its nullity is"));

  shell.output_of("lightsout nullity 3x10^30 -o table.csv");
  CHECK(shell.output_of("lightsout nullity 3x10^30,4 -o table.csv --resume; tail -2 table.csv") ==
        "3,1000000000000000000000000000000,0\n4,4,4\n");
}

}  // namespace lightsout::test
