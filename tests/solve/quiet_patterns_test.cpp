#include <lightsout/gf2/linear.hpp>
#include <lightsout/questions/states.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/puzzles.hpp"

namespace lightsout::test {

TEST_CASE("quiet patterns change no light, span the kernel, and are the same by every method") {
  Random random(15);
  for (int round = 0; round < rounds(800); ++round) {
    const Specimen specimen = random_specimen(random, 11);
    INFO(specimen.description);
    const BitMatrix basis = quiet_patterns(specimen.puzzle);
    REQUIRE(basis.rows() == oracle::nullity(specimen.matrix));
    REQUIRE(oracle::multiply(specimen.matrix, oracle::transpose(basis)).count() == 0);
    const oracle::Reduced reduced = oracle::reduce(basis);
    REQUIRE(reduced.pivots.size() == basis.rows());
    REQUIRE(reduced.matrix == basis);
    for (const Method method : {Method::dense, Method::chase}) {
      REQUIRE(quiet_patterns(specimen.puzzle, {method}) == basis);
    }
  }
}

TEST_CASE("more than 512 quiet patterns are chased out in several passes") {
  const Puzzle puzzle(Grid{{5, 602}, Rule::named("king")});
  const BitMatrix basis = quiet_patterns(puzzle, {Method::chase}, {2});
  CHECK(basis.rows() > 512);
  CHECK(basis == quiet_patterns(puzzle, {Method::dense}));
}

}  // namespace lightsout::test
