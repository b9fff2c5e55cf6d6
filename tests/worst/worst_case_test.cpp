#include <algorithm>

#include <lightsout/base/error.hpp>
#include <lightsout/minimal/least_weight.hpp>
#include <lightsout/puzzle/replay.hpp>
#include <lightsout/questions/solving.hpp>
#include <lightsout/questions/states.hpp>

#include "tests/support/brief.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/distances.hpp"
#include "tests/support/puzzles.hpp"

namespace lightsout::test {
namespace {

std::vector<Specimen> small_specimens(Random& random) {
  std::vector<Specimen> specimens;
  for (const Shape& shape : {Shape{2, 3}, Shape{3, 4}, Shape{4, 4}}) {
    for (const oracle::GridSpec& spec : every_rule_and_topology(shape))
      specimens.push_back(specimen_of(spec));
  }
  for (int round = 0; round < rounds(300); ++round) {
    Specimen specimen = random_specimen(random, 4);
    if (specimen.matrix.rows() > 0 && specimen.matrix.rows() <= 16)
      specimens.push_back(std::move(specimen));
  }
  return specimens;
}

Word word_of(const Layout& layout, const BitMatrix& board) {
  return layout.to_vector(board).words()[0];
}

Game square(std::uint64_t side) { return Game(Puzzle(Grid{{side, side}})); }

// Each button toggles a whole row or a whole column.
Game switches(std::size_t side) {
  std::vector<std::vector<std::size_t>> buttons(2 * side);
  for (std::size_t light = 0; light < side * side; ++light)
    buttons[light / side].push_back(light), buttons[side + light % side].push_back(light);
  return Game(Puzzle(side * side, buttons));
}

std::uint64_t fewest_presses_of(const Game& game, const Board& start) {
  const Solution solution = GameSolver(game, {.minimal = true}).solve(start);
  REQUIRE(solution.shortest.proven);
  return solution.shortest.presses;
}

}  // namespace

TEST_CASE("the worst case of a small puzzle is that of a search of all its states") {
  Thinning thinning(3);
  Random random(1601);
  for (const auto& [puzzle, matrix, description] : small_specimens(random)) {
    if (thinning.skips()) continue;
    CAPTURE(description);
    Game game(puzzle);
    const Layout& lights = game.lights.layout();
    game.target = lights.to_board(random.vector(puzzle.lights()));
    for (const bool closest : {false, true}) {
      const std::vector<int> expected =
          closest ? oracle::fewest_lights_left(matrix) : oracle::fewest_presses(matrix);
      const WorstCase worst =
          worst_case(game, {.check = random.chance(50), .closest = closest}, {1});
      REQUIRE(worst.proven);
      REQUIRE(worst.lower_bound == static_cast<std::uint64_t>(std::ranges::max(expected)));
      REQUIRE(worst.upper_bound == worst.lower_bound);
      REQUIRE(worst.nullity == oracle::nullity(matrix));
      REQUIRE(expected[word_of(lights, game.with_target(worst.start).bits())] ==
              std::ranges::max(expected));
    }
  }
}

TEST_CASE("the closest state leaves as few lights as a search of all states does") {
  Thinning thinning(3);
  Random random(1602);
  for (const auto& [puzzle, matrix, description] : small_specimens(random)) {
    if (thinning.skips()) continue;
    CAPTURE(description);
    const Game game(puzzle);
    const Layout& lights = game.lights.layout();
    const std::vector<int> expected = oracle::fewest_lights_left(matrix);
    const GameSolver solver(game, {.check = random.chance(50), .closest = true}, {1});
    for (int round = 0; round < 4; ++round) {
      const BitMatrix start = lights.to_board(random.vector(puzzle.lights()));
      const Solution solution = solver.solve(start, {1});
      BitMatrix left = effect_of(puzzle, solution.shortest.solutions.at(0).bits());
      left ^= start;
      REQUIRE(static_cast<int>(left.count()) == expected[word_of(lights, start)]);
      REQUIRE(solution.solvable() == (left.count() == 0));
      REQUIRE(solution.closest.has_value() == !solution.solvable());
      if (!solution.closest) continue;
      REQUIRE(solution.closest->proven);
      REQUIRE(solution.closest->wrong == left);
      REQUIRE(solution.closest->upper_bound == left.count());
      REQUIRE(is_witness(Game(puzzle), start, *solution.witness));
    }
  }
}

TEST_CASE("the closest state is found with more checks than a table holds") {
  Random random(1603);
  for (int round = 0; round < rounds(6); ++round) {
    // The first shape is searched by sums of lights, and the second by its changes.
    const BitMatrix matrix = round % 2 == 0 ? random.matrix(54, 26) : random.matrix(90, 12);
    const Game game((Puzzle(matrix)));
    const BitMatrix start = random.matrix(1, matrix.rows());
    BitMatrix changes = oracle::transpose(matrix);
    const Minimum expected = LeastWeight(std::move(changes)).find(start.row_vector(0));
    const Solution solution =
        GameSolver(game, {.check = round % 2 != 0, .closest = true}).solve(start);
    REQUIRE(solution.closest->proven);
    REQUIRE(solution.closest->upper_bound == expected.weight);
  }
}

// OEIS A353071, by W. Boyles.
TEST_CASE("the worst cases of the singular squares to 17 are the published ones") {
  for (const auto& [side, presses] :
       {std::pair(4U, 7U), {5, 15}, {9, 37}, {11, 65}, {14, 123}, {16, 124}, {17, 199}}) {
    const WorstCase worst = worst_case(square(side), {.check = true});
    CHECK(worst.proven);
    CHECK(worst.lower_bound == presses);
    CHECK(fewest_presses_of(square(side), worst.start) == presses);
  }
}

// OEIS A005311.
TEST_CASE("row and column switches leave the published numbers of lights") {
  for (std::size_t side = 0; const std::uint64_t lights : {0, 1, 2, 4, 7, 11}) {
    const WorstCase worst = worst_case(switches(++side), {.closest = true});
    CHECK(worst.proven);
    CHECK(worst.lower_bound == lights);
  }
}

TEST_CASE("an open worst case has a real board, and is the same on any number of threads") {
  const double effort = is_brief() ? 0.03 : 0.3;
  for (const std::uint64_t side : {19, 39}) {
    if (is_brief() && side > 19) break;
    const Game game = square(side);
    const WorstCase worst = worst_case(game, {.effort = effort}, {.threads = 1});
    CHECK(worst.ending == Ending::out_of_reach);
    CHECK(!worst.proven);
    CHECK(worst.lower_bound < worst.upper_bound);
    CHECK(worst.upper_bound < side * side / 2);
    CHECK(fewest_presses_of(game, worst.start) == worst.lower_bound);
    const WorstCase again = worst_case(game, {.effort = effort}, {.threads = 3});
    CHECK(again.start == worst.start);
    CHECK(again.upper_bound == worst.upper_bound);
  }
}

TEST_CASE("a worst case with more than 64 quiet patterns has sound bounds") {
  const Game game(Puzzle(Grid{{3, 71}, Rule::named("row-col")}));
  const WorstCase worst = worst_case(game, {.effort = 0.05});
  CHECK(worst.nullity == 72);
  CHECK(worst.lower_bound >= 35);
  CHECK(fewest_presses_of(game, worst.start) == worst.lower_bound);
  Random random(1604);
  const BitMatrix start = effect_of(game.puzzle, random.matrix(3, 71));
  CHECK(fewest_presses_of(game, start) <= worst.upper_bound);
}

TEST_CASE("a worst case that is stopped gives its bounds so far") {
  const Game game = square(19);
  for (const int calls : {50, 500, 5000}) {
    if (is_brief() && calls > 50) break;
    int left = calls;
    const WorstCase worst =
        worst_case(game, {}, {.threads = 1, .progress = [&](double) { return --left > 0; }});
    CHECK(worst.ending == Ending::stopped);
    CHECK(fewest_presses_of(game, worst.start) == worst.lower_bound);
    CHECK(worst.upper_bound >= 164);
  }
}

TEST_CASE("the worst case and the closest state refuse what does not fit") {
  Game game = square(3);
  CHECK_THROWS_AS(worst_case(game, {.effort = -1}), InputError);
  CHECK_THROWS_AS(GameSolver(game, {.all = true, .closest = true}), InputError);
  game.only = Restriction::alternate;
  CHECK_THROWS_AS(worst_case(game, {.closest = true}), InputError);
  CHECK_THROWS_AS(GameSolver(game, {.closest = true}), InputError);
}

}  // namespace lightsout::test
