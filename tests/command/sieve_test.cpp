#include <lightsout/modular/ring.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"

namespace lightsout::test {

TEST_CASE("the sieve gives the published digest and the published primitive sizes") {
  const Shell shell;
  CHECK_THAT(
      shell.output_of("lightsout nullity 1..25000 --method sieve --format bfile | sha256sum"),
      mentions("daf391700da741ae3a897ef0c733ce4bd08534e7a07714c020331105b0943ad2"));
  // OEIS A094425 has 26 terms, the last of them 131071.
  CHECK(shell.output_of("lightsout nullity 1..131070 --primitive --column rows --offset 1 |"
                        "awk 'END { print $1, $2 + 1 }'") == "26 131071\n");
}

TEST_CASE("the filters keep the same rows by the sieve as by the gcd") {
  const Shell shell;
  for (const std::string sweep :
       {"1..3000 --singular", "40..3000 --primitive", "1..3000 --primitive --topology torus",
        "5,1..40x20..90,7,100..200 --singular --topology cylinder"}) {
    const std::string expected = shell.output_of("lightsout nullity --method gcd " + sweep);
    CHECK(std::count(expected.begin(), expected.end(), '\n') > 5);
    CHECK(shell.output_of("lightsout nullity " + sweep) == expected);
    CHECK(shell.output_of("lightsout nullity --check --threads 3 " + sweep) == expected);
  }
  CHECK(shell.output_of("lightsout nullity 1..5 --singular --rule king") ==
        "rows,cols,nullity\n2,2,3\n5,5,9\n");
  shell.expect_refusal("lightsout nullity 1..9 --primitive --rule king", 2, "--primitive");
  shell.expect_refusal("lightsout nullity 1..9x3 --primitive", 2, "--primitive");
}

TEST_CASE("a table that is cut into parts has every row once") {
  CHECK(Shell().output_of("lightsout nullity 2..1700000 --format bfile |"
                          "awk '$1 != NR + 1 { print \"gap\"; exit } END { print NR }'") ==
        "1699999\n");
}

TEST_CASE("a sample is checked, half of it singular, and leaves the table as it is") {
  const Shell shell;
  const Outcome sampled = shell.run("lightsout nullity 1..60000 --check-sample 40 --seed 7");
  CHECK(sampled.code == 0);
  CHECK((sampled.out == shell.output_of("lightsout nullity 1..60000")));
  CHECK_THAT(sampled.err, mentions("40 sampled sizes, 20 of them singular"));
  CHECK_THAT(shell.run("lightsout nullity 1..60000 --primitive --check-sample 10").err,
             mentions("10 sampled sizes, 5 of them primitive"));
  CHECK_THAT(shell.run("lightsout nullity 1..9,12 --rule hex --check-sample 99").err,
             mentions("10 sampled sizes"));
}

TEST_CASE("a far size is answered, or refused with the divisor that is too large") {
  const Shell shell;
  CHECK(shell.output_of("lightsout nullity 199x10^18-1 --method sieve --format bfile") ==
        shell.output_of("lightsout nullity 199x10^18-1 --method gcd --format bfile"));
  shell.expect_refusal("lightsout nullity 768614336404564650", 3,
                       "divisor 768614336404564651 needs");
  shell.expect_refusal("lightsout nullity 1..1e12 --primitive", 3, "too long");
  shell.expect_refusal("lightsout nullity 1..1e8 --memory 600K", 3, "table to 100000000x");
  CHECK(shell.output_of("lightsout nullity 2^62,2^36,'3*2^50-1' --primitive") ==
        "rows,cols,nullity\n");
}

TEST_CASE("primitive sides mod p go size by size where their sieve does not fit") {
  const Shell shell;
  if (!modular::kHasFlint) return;
  CHECK(
      shell.output_of(
          "lightsout nullity 1..1e9 --modulus 3 --primitive --memory 1G 2>/dev/null | head -n 4") ==
      "rows,cols,nullity\n2,2,1\n4,4,2\n12,12,6\n");
}

}  // namespace lightsout::test
