#include <lightsout/base/error.hpp>
#include <lightsout/io/table.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/puzzles.hpp"

namespace lightsout::test {
namespace {

std::string pressed(const Puzzle& puzzle, std::size_t button) {
  const Layout layout = Layout::of_lights(puzzle);
  const Board board = layout.to_board(oracle::transpose(puzzle.matrix()).row_vector(button));
  return to_text({layout, board});
}

}  // namespace

TEST_CASE("a press toggles what the manual draws") {
  CHECK(pressed(Puzzle(Grid{{3, 3}, Rule::named("hex")}), 4) == "011/111/110");
  CHECK(pressed(Puzzle(Grid{{3, 4}, {}, Topology::cylinder}), 0) == "1101/1000/0000");
  CHECK(pressed(Puzzle(Grid{{2, 3}, {}, Topology::torus}), 0) == "111/000");
  CHECK(pressed(Puzzle(Grid{{2, 2, 2}}), 0) == "11/10/10/00");
  const Rule up_right = Rule::from_stencil(BitMatrix::from_strings({"001", "010", "000"}));
  CHECK(pressed(Puzzle(Grid{{3, 3}, up_right}), 6) == "000/010/100");
  const BitMatrix ring = BitMatrix::from_strings({"111", "101", "111"});
  CHECK(pressed(Puzzle(Grid{.shape = {3, 3}, .mask = ring}), 3) == "100/1_0/100");
}

TEST_CASE("every kind of puzzle has the oracle's matrix") {
  CHECK(Puzzle(Grid{{3, 3}, Rule::named("merlin")}).matrix() ==
        oracle::matrix_of({{3, 3}, "merlin"}));
  Random random(12);
  for (int round = 0; round < rounds(1000); ++round) {
    const Specimen specimen = random_specimen(random, 7);
    INFO(specimen.description);
    REQUIRE(specimen.puzzle.matrix() == specimen.matrix);
    REQUIRE(transpose(specimen.puzzle).matrix() == oracle::transpose(specimen.matrix));
    const Layout layout = Layout::of_lights(specimen.puzzle);
    const BitVector lights = random.vector(specimen.matrix.rows());
    REQUIRE(layout.to_vector(layout.to_board(lights)) == lights);
  }
}

TEST_CASE("a description whose parts do not fit is refused") {
  CHECK_THROWS_AS(Puzzle(Grid{{0, 3}}), InputError);
  CHECK_THROWS_AS(Puzzle(Grid{{3, 3, 3}, Rule::named("king")}), InputError);
  CHECK_THROWS_AS(Puzzle(Grid{{4, 4}, Rule::named("merlin")}), InputError);
  CHECK_THROWS_AS(Puzzle(Grid{.shape = {3, 3}, .mask = BitMatrix(3, 4)}), InputError);
  CHECK_THROWS_AS(Rule::from_stencil(BitMatrix(2, 3)), InputError);
  CHECK_THROWS_AS(Graph(2, {{0, 2}}), InputError);
  CHECK_THROWS_AS(Puzzle(Graph(2, {}), Rule::named("king")), InputError);
  CHECK_THROWS_AS(Puzzle(2, {{0}, {2}}), InputError);
  CHECK_THROWS_AS(Puzzle(Grid{{kMaxSide, kMaxSide}}).lights(), LimitError);
}

TEST_CASE("a loop toggles its vertex once, under either rule") {
  for (const char* rule : {"plus", "neighbours"}) {
    CHECK(pressed(Puzzle(Graph(2, {{0, 0}, {0, 1}}), Rule::named(rule)), 0) == "11");
    CHECK(pressed(Puzzle(Graph(BitMatrix::from_strings({"11", "10"})), Rule::named(rule)), 0) ==
          "11");
  }
}

TEST_CASE("a transposed puzzle keeps its shape") {
  for (const Puzzle& puzzle :
       {Puzzle(Random(4).matrix(6, 6), Shape{2, 3}), Puzzle(Grid{{3, 3}, Rule::named("merlin")})}) {
    CHECK(transpose(puzzle).shape() == puzzle.shape());
    CHECK(transpose(puzzle).matrix() == oracle::transpose(puzzle.matrix()));
  }
}

}  // namespace lightsout::test
