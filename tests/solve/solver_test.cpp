#include <lightsout/base/error.hpp>
#include <lightsout/methods/detail/components.hpp>
#include <lightsout/minimal/minimizer.hpp>
#include <lightsout/puzzle/game.hpp>
#include <lightsout/puzzle/replay.hpp>
#include <lightsout/questions/states.hpp>
#include <lightsout/solve/solver.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/puzzles.hpp"
#include "tests/support/sets.hpp"

namespace lightsout::test {
namespace {

// x A, by the oracle.
BitVector times(const BitVector& x, const BitMatrix& a) {
  BitMatrix row(1, x.size());
  row.set_row(0, x);
  return oracle::multiply(row, a).row_vector(0);
}

// Returns how many boards were unsolvable.
int check_answers(const Specimen& specimen, Random& random, std::size_t boards) {
  INFO(specimen.description);
  const Puzzle& puzzle = specimen.puzzle;
  const Layout lights = Layout::of_lights(puzzle);
  const Layout buttons = Layout::of_buttons(puzzle);
  const BitMatrix by_button = oracle::transpose(specimen.matrix);
  std::vector<BitMatrix> changes;
  for (std::size_t i = 0; i < boards; ++i) {
    const BitVector presses = random.vector(buttons.size());
    const BitVector change = random.vector(lights.size());
    REQUIRE(effect_of(puzzle, buttons.to_board(presses)) ==
            lights.to_board(times(presses, by_button)));
    REQUIRE(disturbance_of(Game(puzzle), lights.to_board(change)) ==
            buttons.to_board(times(change, specimen.matrix)));
    changes.push_back(lights.to_board(i % 2 == 0 ? change : times(presses, by_button)));
  }
  int unsolvable = 0;
  const BitMatrix patterns = quiet_patterns(puzzle, {Method::dense});
  for (const Method method : methods_for(puzzle)) {
    if (method == Method::sieve ||
        (method == Method::gcd && puzzle.grid()->topology != Topology::grid)) {
      REQUIRE_THROWS_AS(Solver(puzzle, method), InputError);
      continue;
    }
    INFO("method " << name_of(method));
    const Solver solver(puzzle, method);
    REQUIRE(solver.nullity() == patterns.rows());
    REQUIRE(quiet_patterns(puzzle, {method}) == patterns);
    const std::vector<Answer> answers = solver.solve_all(changes);
    for (std::size_t i = 0; i < boards; ++i) {
      const BitVector change = lights.to_vector(changes[i]);
      if (answers[i].solvable) {
        REQUIRE(times(buttons.to_vector(answers[i].board), by_button) == change);
        continue;
      }
      ++unsolvable;
      const BitVector witness = lights.to_vector(answers[i].board);
      REQUIRE(!times(witness, specimen.matrix).any());
      REQUIRE(dot(witness, change));
      REQUIRE(is_witness(Game(puzzle), changes[i], answers[i].board));
    }
  }
  return unsolvable;
}

}  // namespace

TEST_CASE("every method's presses replay, or its witness holds, on random puzzles") {
  Random random(21);
  int unsolvable = 0;
  for (int round = 0; round < rounds(500); ++round) {
    unsolvable += check_answers(random_specimen(random, 10), random, round % 50 == 0 ? 70 : 4);
  }
  CHECK(unsolvable > rounds(500));
}

TEST_CASE("every method's presses replay, or its witness holds, on every rule and topology") {
  Random random(22);
  for (const Shape shape : {Shape{1, 1}, {2, 3}, {5, 5}, {4, 4}, {4, 9}, {9, 4}, {2, 65}, {5, 3}}) {
    for (const auto& spec : every_rule_and_topology(shape))
      check_answers(specimen_of(spec), random, 6);
  }
  check_answers(specimen_of({{3, 3}, "merlin"}), random, 6);
}

TEST_CASE("a witness is found among more than 512 quiet patterns") {
  const Puzzle puzzle(Grid{{2, 700}, Rule::named("king")});
  BitMatrix change(2, 700);
  change.flip(1, 699);
  const Answer answer = Solver(puzzle, Method::chase).solve(change);
  CHECK(!answer.solvable);
  CHECK(is_witness(Game(puzzle), change, answer.board));
  CHECK(!is_witness(Game(puzzle), BitMatrix(2, 700), answer.board));
  CHECK(!is_witness(Game(puzzle), change, change));
}

TEST_CASE("the polynomial method solves large, wide and singular grids") {
  Random random(23);
  for (const Shape shape : {Shape{63, 63},
                            {64, 64},
                            {127, 127},
                            {128, 257},
                            {511, 511},
                            {513, 1'000},
                            {1'039, 1'039},
                            {5, 140'003},
                            {9'999, 4}}) {
    const Puzzle puzzle(Grid{shape});
    INFO(describe(puzzle));
    const BitMatrix solvable = random_solvable(puzzle, 1);
    const BitMatrix any = random.matrix(shape.rows, shape.cols);
    on_every_set([&] {
      const Solver solver(puzzle, Method::gcd);
      REQUIRE(solver.nullity() == nullity(puzzle));
      REQUIRE(effect_of(puzzle, solver.solve(solvable).board) == solvable);
      const Answer answer = solver.solve(any);
      REQUIRE((answer.solvable ? effect_of(puzzle, answer.board) == any
                               : is_witness(Game(puzzle), any, answer.board)));
    });
  }
}

TEST_CASE("the all-on top row is that of the stored board's solution") {
  for (std::uint64_t rows = 1; rows <= 130; rows += 1 + rows / 20) {
    for (const std::uint64_t cols : {rows, std::uint64_t{5}, 2 * rows + 1}) {
      const Puzzle puzzle(Grid{{rows, cols}});
      const Answer answer = Solver(puzzle, Method::gcd).solve(Layout::of_lights(puzzle).all_on());
      REQUIRE(all_on_top_row({rows, cols}) == answer.board.row_vector(0));
    }
  }
}

TEST_CASE("the presets are the toys") {
  const auto toggled = [](const char* name, const char* button) {
    const Game preset = Game::preset(name);
    BitMatrix presses(preset.buttons.layout().rows(), preset.buttons.layout().cols());
    presses.flip(preset.lights.find(button).row, preset.lights.find(button).col);
    const BitMatrix effect = effect_of(preset.puzzle, presses);
    std::string names;
    for (std::size_t cell = 0; cell < effect.rows() * effect.cols(); ++cell) {
      const Labels::Place place{cell / effect.cols(), cell % effect.cols()};
      if (effect.get(place.row, place.col)) names += preset.lights.name(place) + " ";
    }
    return names;
  };
  CHECK(toggled("classic", "R1C1") == "r1c1 r1c2 r2c1 ");
  CHECK(toggled("mini", "r1c1") == "r1c1 r1c2 r1c4 r2c1 r4c1 ");
  CHECK(toggled("merlin", "7") == "7 8 4 5 ");
  CHECK(toggled("cube", "1") == "1 2 4 49 53 ");
  CHECK(toggled("orbix", "1") == "2 3 4 5 6 ");
  CHECK(Game::preset("cube").puzzle.matrix().count() == 54 * 5);
  CHECK(nullity(Game::preset("cube").puzzle) == 6);
  CHECK(Game::preset("orbix").puzzle.matrix().count() == 12 * 5);
  CHECK_THROWS_WITH(Game::preset("cube").lights.find("10"), mentions("from 1 to 59"));
  CHECK_THROWS_AS(Game::preset("classic").lights.find("r0c1"), InputError);
}

TEST_CASE("a puzzle of many components is solved part by part") {
  Random random(41);
  for (int round = 0; round < rounds(4); ++round) {
    // A button keeps to the lights of one remainder, so the components interleave. In the odd
    // rounds most buttons toggle nothing, and in the even ones most lights have no button.
    const std::size_t components = random.between(200, 400);
    const std::size_t lights = components * (round % 2 == 0 ? 8 : 2);
    std::vector<std::vector<std::size_t>> buttons(round % 2 == 0 ? 700 : 2000);
    BitMatrix matrix(lights, buttons.size());
    for (std::size_t button = 0; button < 700; ++button) {
      for (std::size_t light = random.between(0, components - 1); light < lights;
           light += components) {
        if (random.chance(50)) buttons[button].push_back(light), matrix.flip(light, button);
      }
    }
    const Puzzle puzzle(lights, buttons);
    REQUIRE(detail::parts_worth_splitting(puzzle, *detail::schedule_chase(puzzle, {}), {}).size() >
            1);
    CHECK(check_answers({puzzle, matrix, "round " + std::to_string(round)}, random, 4) > 0);
    CHECK(nullity(puzzle, {Method::chase}) == nullity(puzzle, {Method::dense}));
  }
}

}  // namespace lightsout::test
