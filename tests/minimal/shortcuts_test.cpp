#include <lightsout/gf2/linear.hpp>
#include <lightsout/minimal/detail/partial_search.hpp>
#include <lightsout/minimal/minimizer.hpp>
#include <lightsout/puzzle/replay.hpp>
#include <lightsout/questions/solving.hpp>
#include <lightsout/questions/states.hpp>
#include <lightsout/solve/solver.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/random.hpp"

namespace lightsout::test {

TEST_CASE("a puzzle that fits a word gets the answers of the general search") {
  Random random(31);
  for (int round = 0; round < rounds(200); ++round) {
    const std::size_t rows = random.between(1, 5);
    const std::size_t side = random.between(1, 32);
    Game game(round % 2 == 0 ? Puzzle(random.matrix(side, side, random.chance(50) ? 50 : 12))
                             : Puzzle(Grid{{rows, random.between(1, 32 / rows)},
                                           Rule::named(random.chance(50) ? "plus" : "king"),
                                           random.chance(50) ? Topology::grid : Topology::torus}));
    const Layout& lights = game.lights.layout();
    if (random.chance(30)) game.target = lights.to_board(random.vector(lights.size()));
    const GameSolver in_word(game, {.minimal = true});
    const GameSolver general(game, {.minimal = true, .search = {Search::gray}});
    for (std::uint64_t board = 0; board < 4; ++board) {
      CAPTURE(round, board);
      const Board start = board == 0 ? Board(lights.to_board(random.vector(lights.size())))
                                     : game.with_target(random_solvable(game.puzzle, board));
      const Solution found = in_word.solve(start);
      const Solution expected = general.solve(start);
      REQUIRE(found.witness == expected.witness);
      REQUIRE(found.shortest.solutions == expected.shortest.solutions);
      REQUIRE(found.shortest.presses == expected.shortest.presses);
      REQUIRE(found.shortest.proven == expected.shortest.proven);
    }
  }
}

TEST_CASE("the search of symmetric solutions finds the shortest that a flip keeps") {
  for (const std::uint64_t side : {4, 9, 16}) {
    const Puzzle puzzle(Grid{{side, side}});
    const Layout layout = Layout::of_buttons(puzzle);
    const BitMatrix basis = quiet_patterns(puzzle);
    const BitVector member = layout.to_vector(Solver(puzzle).solve(layout.all_on()).board);
    const Structure structure = detail::structure_of(layout, basis.rows(), Search::split);
    std::uint64_t fewest = side * side;
    for (Word picks = 0; picks >> basis.rows() == 0; ++picks) {
      const BitVector presses = detail::vector_at(picks, basis, member);
      for (const std::vector<std::uint32_t>& source : structure.symmetries) {
        bool is_kept = true;
        for (std::size_t at = 0; at < source.size(); ++at)
          is_kept =
              is_kept && source[source[at]] == at && presses.get(at) == presses.get(source[at]);
        if (is_kept) fewest = std::min<std::uint64_t>(fewest, presses.count());
      }
    }
    detail::Record record(BitVector(layout.size(), true), 1);
    detail::search_symmetric_members(basis, member, structure, 10, record, {});
    const BitVector found = std::move(record).take()[0];
    CHECK(found.count() == fewest);
    CHECK(effect_of(puzzle, layout.to_board(found)) == layout.all_on());
  }
}

// With lists this short, the best solution often has a second class that is not listed.
TEST_CASE("a split with no room for longer lists finds the missing partners again") {
  int proofs = 0;
  for (const std::uint64_t side : {30, 32, 62}) {
    const Puzzle puzzle(Grid{{side, side}});
    const Layout layout = Layout::of_buttons(puzzle);
    const BitMatrix basis = quiet_patterns(puzzle);
    const Structure structure = detail::structure_of(layout, basis.rows(), Search::split);
    for (int board = 0; board < rounds(8); ++board) {
      const BitVector member =
          layout.to_vector(Solver(puzzle)
                               .solve(board == 0 ? layout.all_on() : random_solvable(puzzle, board))
                               .board);
      const Minimum expected = LeastWeight(basis, {Search::walsh, 100}).find(member);
      for (const std::size_t length : {8, 16, 32}) {
        CAPTURE(side, board, length);
        const Minimum found = LeastWeight(basis, {Search::split, 100, true, length}, structure)
                                  .find(member, {1, 1000 * length});
        REQUIRE((!found.proven || found.vectors == expected.vectors));
        proofs += found.proven ? 1 : 0;
      }
    }
  }
  CHECK(proofs > 4);
}

}  // namespace lightsout::test
