// kWrong is the command with the faults of tests/wrong_methods.
#include <set>

#include "tests/support/brief.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"

namespace lightsout::test {
namespace {

const std::string kWrong = "'" LIGHTSOUT_WRONG "' ";

struct Fault {
  std::string name;
  std::string arguments;
  /// From the message of the one comparison that must catch it.
  std::string caught_by;
  std::string option = "--check";
};

void expect_caught(std::initializer_list<Fault> faults) {
  const Shell shell;
  std::set<std::string> seen;
  for (const auto& [name, arguments, caught_by, option] : faults) {
    if (!seen.insert(name).second && is_brief()) continue;
    CAPTURE(name, arguments);
    const Outcome plain = shell.run("lightsout " + arguments);
    const Outcome sound = shell.run(kWrong + arguments + " " + option);
    CHECK(plain.code <= 1);
    CHECK(sound.code == plain.code);
    CHECK(sound.out == plain.out);
    const Outcome spoilt = shell.run("FAULT=" + name + " " + kWrong + arguments + " " + option);
    CHECK(spoilt.code == 5);
    CHECK_THAT(spoilt.err, mentions(caught_by));
    // A sample is checked after its table is written.
    if (option == "--check") CHECK(plain.out.starts_with(spoilt.out));
  }
}

}  // namespace

TEST_CASE("a check catches a wrong nullity") {
  expect_caught({{"gcd", "nullity 5", "4 by gcd"},
                 {"gcd", "nullity 1..100", "by gcd"},
                 {"gcd", "nullity 1..100 --primitive", "by gcd"},
                 {"gcd", "nullity 1..100", "by gcd", "--check-sample 4"},
                 {"gcd", "nullity 5,9", "by gcd", "--check-sample 1"},
                 {"chase", "nullity 7 --rule hex", "by chase"},
                 {"chase", "nullity --preset cube", "by chase"},
                 {"chase", "nullity --graph <(echo Dhc)", "by chase"}});
}

TEST_CASE("a check catches a wrong count of solutions") {
  expect_caught({{"joined", "nullity 4 --solutions", "two counts of classes"},
                 {"answer", "nullity 4 --solutions", "does not replay"},
                 {"weights", "minimal 9 --by-presses", "other counts"},
                 {"weights", "minimal 9 --quiet-patterns", "other lightest patterns"}});
}

TEST_CASE("a check catches wrong quiet patterns") {
  expect_caught({{"pattern", "kernel 5", "not quiet"}, {"no-patterns", "kernel 5", "two methods"}});
}

TEST_CASE("a check replays all that solve and minimal print") {
  expect_caught({{"answer", "solve --size 3", "a solution does not replay"},
                 {"answer", "solve --start 10", "a witness"},
                 {"answer", "minimal 3", "a solution does not replay"},
                 {"verdict", "solve --size 3", "a second method"},
                 {"dimension", "solve --size 4", "a second method"},
                 {"shortened", "solve --size 5", "a shortened solution"},
                 {"shortened", "solve --size 5 --all", "a shortened solution"},
                 {"shortened", "minimal 5 --top-row", "a shortened solution"},
                 {"presses", "minimal 5", "a shortened solution"},
                 {"longer", "solve --size 9", "a second search"},
                 {"longer", "minimal 9", "a second search"},
                 {"first-pass", "solve --size 5 --steps", "the steps"},
                 {"second-pass", "solve --size 5 --steps", "the steps"}});
}

TEST_CASE("a check catches a wrong sequence") {
  expect_caught({{"order", "solve --preset brain-teaser --start lit:1", "does not replay"},
                 {"unfinished", "solve --size 3 --only lit", "does not replay"},
                 {"detour", "solve --size 3 --only lit", "another number of presses"},
                 {"blocked", "solve --size 3 --only lit", "called blocked"}});
}

TEST_CASE("a check catches wrong depths") {
  expect_caught({{"depths", "depths 4", "other counts"},
                 {"depths", "depths 3 --only alternate --worst", "other counts"},
                 {"worst", "depths 3 --only lit --worst", "greatest distance"},
                 {"worst-count", "depths 4 --worst", "greatest distance"},
                 {"gcd", "depths 3", "by gcd"},
                 {"binomial", "depths 10", "Pascal"},
                 {"answer", "depths 10 --worst", "every button"},
                 {"types", "depths 17", "another order"}});
}

TEST_CASE("a check catches a wrong worst case, and a wrong closest state") {
  expect_caught(
      {{"peak", "worst 16", "the hardest board easier"},
       {"none-exist", "worst 16", "the upper bound"},
       {"depths", "worst 4", "the upper bound"},
       {"farther", "solve --start 1101/0000/0110/0000 --closest", "another number of lights"},
       {"unreached", "solve --start 1101/0000/0110/0000 --closest", "no presses give"}});
}

TEST_CASE("a check catches wrong unreachable states") {
  expect_caught({{"gcd", "unreachable 5", "by gcd"},
                 {"gcd", "unreachable 3..5", "by gcd"},
                 {"reached", "unreachable 3 --only alternate", "another count"},
                 {"reached", "unreachable 2..4 --only lit", "another count"},
                 {"missed", "unreachable 3 --only lit --list", "a listed state"},
                 {"product", "unreachable 2x3 --list", "free play reaches"},
                 {"classes", "unreachable 2x3 --list", "the classes"},
                 {"classes", "unreachable 5 --format json", "the classes"}});
}

TEST_CASE("a check catches wrong orbits") {
  expect_caught({{"orbits", "reach 3 --only lit --orbits", "other orbits"},
                 {"orbits", "reach 2x3 --only lit --orbits --list", "other orbits"}});
}

TEST_CASE("a check catches a wrong nullity of a long strip") {
  expect_caught({{"gcd", "nullity 5x10^30", "by gcd"},
                 {"gcd", "nullity 6x10^30 --topology torus", "by gcd"}});
}

TEST_CASE("a check catches wrong answers mod K") {
  expect_caught({{"nullity", "nullity 5 --rule king --modulus 3", "by chase"},
                 {"nullity", "nullity 4..5 --modulus 6 --method chase", "by chase"},
                 {"pattern", "kernel 4 --modulus 3", "a pattern is not quiet"},
                 {"no-patterns", "kernel 4 --modulus 3", "not as many as the nullity"},
                 {"answer", "solve --size 3 --modulus 3", "a solution does not replay"},
                 {"answer", "solve --start 10 --modulus 3", "a witness"},
                 {"answer", "minimal 3..4 --modulus 4", "a solution does not replay"},
                 {"dimension", "solve --size 3 --modulus 3", "a second method gives"},
                 {"depths", "depths 2 --modulus 3", "other depths"},
                 {"depths", "worst 2 --modulus 3", "a second search"},
                 {"determinant", "determinant 3..4", "elimination mod a prime"}});
}

// Any two of the three slowed phases fit in the limit.
TEST_CASE("a board's time limit covers all of its phases") {
  Shell().expect_refusal("FAULT=slow " + kWrong + "solve --size 3 --only lit --time-limit 0.5s", 3,
                         "not finished within the time limit");
}

}  // namespace lightsout::test
