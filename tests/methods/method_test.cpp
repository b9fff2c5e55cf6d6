#include <algorithm>

#include <lightsout/base/error.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/puzzles.hpp"

namespace lightsout::test {

TEST_CASE("a method fits what it is proved for, and another that fits checks it") {
  Random random(5);
  for (int round = 0; round < rounds(500); ++round) {
    const Specimen specimen = random_specimen(random, 5);
    const Puzzle& puzzle = specimen.puzzle;
    const std::vector<Method> proved = methods_for(puzzle);
    for (const std::string_view name : method_names()) {
      CAPTURE(specimen.description, name);
      const Method method = method_named(name);
      REQUIRE(fits(method, puzzle) == (std::ranges::count(proved, method) == 1));
      if (!fits(method, puzzle)) {
        REQUIRE_THROWS_AS(plan_nullity(puzzle, method), InputError);
        REQUIRE_THROWS_AS(plan_solving(puzzle, method), InputError);
        continue;
      }
      REQUIRE(plan_nullity(puzzle, second_method(puzzle, method)).method !=
              plan_nullity(puzzle, method).method);
      if (!can_solve(method) || (name == "gcd" && puzzle.grid()->topology != Topology::grid)) {
        REQUIRE_THROWS_WITH(plan_solving(puzzle, method), mentions("only the nullity"));
        continue;
      }
      REQUIRE(plan_solving(puzzle, second_solving_method(puzzle, method)).method !=
              solving_method(puzzle, method));
    }
  }
}

}  // namespace lightsout::test
