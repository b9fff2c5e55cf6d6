#include <climits>

#include <lightsout/gf2/linear.hpp>
#include <lightsout/questions/states.hpp>
#include <lightsout/worst/detail/board_search.hpp>
#include <lightsout/worst/detail/moments.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/random.hpp"

namespace lightsout::test {

TEST_CASE("no coset has a peak below the bound from the third moment") {
  Random random(1610);
  int above_one = 0;
  for (int round = 0; round < rounds(80); ++round) {
    BitMatrix basis = random.matrix(random.between(3, 7), random.between(8, 13));
    echelonize(basis, Echelon::reduced);
    const detail::ColumnTypes columns = detail::ColumnTypes::of(basis, {});
    for (const detail::Component& component : detail::components_of(columns, {})) {
      const detail::TypeCounts set = component.in_words();
      int lowest = INT_MAX;
      detail::Balances balances(set.counts.begin(), set.counts.end());
      for (std::size_t at = 0; at < balances.size();) {
        lowest = std::min(lowest, std::ranges::max(detail::scores_of(set, balances)));
        for (at = 0;
             at < balances.size() && (balances[at] -= 2) < -static_cast<int>(set.counts[at]); ++at)
          balances[at] = static_cast<int>(set.counts[at]);
      }
      detail::MomentBound bound = detail::moment_bound(component, {});
      REQUIRE(bound.peak <= lowest);
      if (bound.peak == 0) continue;
      REQUIRE(detail::confirms_moment_bound(component, bound, {}));
      above_one += bound.peak++ > 1 ? 1 : 0;
      REQUIRE(!detail::confirms_moment_bound(component, bound, {}));
    }
  }
  CHECK(above_one > 0);
}

TEST_CASE("a brief search for the worst case finds no easier board than all on", "[long]") {
  const WorstCase worst = worst_case(Game(Puzzle(Grid{{61, 61}})), {.effort = 0.1});
  CHECK(worst.lower_bound >= 1629);
  CHECK(worst.upper_bound <= 1834);
}

}  // namespace lightsout::test
