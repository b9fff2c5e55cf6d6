#include <lightsout/base/cost.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/gf2/linear.hpp>
#include <lightsout/methods/detail/chase.hpp>
#include <lightsout/methods/method.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/random.hpp"

namespace lightsout::test {

TEST_CASE("the steps before an elimination can be cancelled") {
  const Context stop{.progress = [](double /*share*/) { return false; }};
  CHECK_THROWS_AS(Puzzle(Grid{{60, 60}}).matrix(stop), Cancelled);
  const Puzzle masked(Grid{.shape = {400, 400}, .mask = Random(1).matrix(400, 400, 99)});
  CHECK_THROWS_AS(detail::schedule_chase(masked, stop), Cancelled);

  const auto chase = detail::schedule_chase(masked, {});
  std::vector<std::size_t> reports;
  chase->pass(BitMatrix(chase->free_buttons(), 512),
              {.advanced = [&](std::size_t buttons) { reports.push_back(buttons); }});
  CHECK(reports == std::vector<std::size_t>{65536, 65536, masked.buttons() - 2 * 65536});
}

TEST_CASE("an elimination can be cancelled within a wide panel") {
  int polls = 0;
  const Context second_stops{.progress = [&](double /*share*/) { return ++polls < 2; }};
  CHECK_THROWS_AS(rank(Random(2).matrix(8, 100'000), second_stops), Cancelled);
}

TEST_CASE("a masked board is priced by its cells") {
  const auto masked = [](std::size_t side) {
    return Puzzle(Grid{.shape = {side, side}, .mask = Random(3).matrix(side, side, 100)});
  };
  for (const std::size_t side : {3, 300})
    CHECK(board_seconds(masked(side)) == board_seconds(Puzzle(Grid{{side, side}})));
}

TEST_CASE("an estimate is written to two digits") {
  CHECK(detail::describe_seconds(1900) == "32 minutes");
  CHECK(detail::describe_seconds(7000) == "120 minutes");
  CHECK(detail::describe_seconds(9000) == "2.5 hours");
  CHECK(detail::describe_seconds(1e6) == "12 days");
  CHECK(detail::describe_seconds(1e10) == "320 years");
  CHECK(detail::describe_seconds(1e20) == "3.2e+12 years");
}

}  // namespace lightsout::test
