#include <bit>
#include <set>

#include <lightsout/base/error.hpp>
#include <lightsout/questions/states.hpp>
#include <lightsout/reach/orbits.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/random.hpp"
#include "tests/support/words.hpp"

namespace lightsout::test {
namespace {

// Entry (a, b) says that play leads from state a to state b.
BitMatrix closure_of(const BitMatrix& matrix, Restriction only) {
  const std::vector<Word> flips = oracle::flips_of(matrix);
  const Word states = Word{1} << matrix.rows();
  BitMatrix leads = BitMatrix::identity(states);
  for (Word state = 0; state < states; ++state) {
    for (std::size_t button = 0; button < flips.size(); ++button) {
      if (only == Restriction::any || ((state >> button & 1) != 0) == (only == Restriction::lit))
        leads.set(state, state ^ flips[button]);
    }
  }
  for (Word via = 0; via < states; ++via) {
    for (Word from = 0; from < states; ++from) {
      for (std::size_t w = 0; leads.get(from, via) && w < leads.row_words(); ++w)
        leads.row(from)[w] |= leads.row(via)[w];
    }
  }
  return leads;
}

}  // namespace

TEST_CASE("orbits and the lights left are those of the transitive closure") {
  Random random(23);
  for (int round = 0; round < rounds(90); ++round) {
    const std::size_t size = random.between(1, 6);
    const auto only = static_cast<Restriction>(round % 3);
    const BitMatrix matrix = random.matrix(size, size, 35);
    const Word target = random.chance(50) ? 0 : random.word() >> (64 - size);
    CAPTURE(matrix.to_string(), round, target);
    Game game{Puzzle(matrix)};
    const Layout& layout = game.lights.layout();
    const auto board = [&](Word state) { return layout.to_board(oracle::bits_of(state, size)); };
    game.only = only, game.target = board(target);
    const Orbits orbits(game.puzzle, board(target), only);
    const BitMatrix leads = closure_of(matrix, only);
    REQUIRE(orbits.holds());

    std::set<std::uint64_t> numbers;
    std::uint64_t hardest = 0;
    for (Word state = 0; state < leads.rows(); ++state) {
      const Orbit orbit = orbits.of(board(state));
      std::uint64_t states = 0;
      std::uint64_t lights = size;
      std::uint64_t left = size;
      for (Word other = 0; other < leads.rows(); ++other) {
        const std::uint64_t wrong = std::popcount(other ^ target);
        const bool is_mutual = leads.get(state, other) && leads.get(other, state);
        REQUIRE(is_mutual == (orbits.of(board(other)).number == orbit.number));
        if (leads.get(state, other)) left = std::min(left, wrong);
        if (is_mutual) lights = std::min(lights, wrong), ++states;
      }
      REQUIRE(std::tie(orbit.states, orbit.lights, orbit.lights_left) ==
              std::tie(states, lights, left));
      const Word closest = oracle::word_of(layout.to_vector(orbit.closest));
      REQUIRE((leads.get(state, closest) && std::cmp_equal(std::popcount(closest ^ target), left)));
      numbers.insert(orbit.number);
      hardest = std::max(hardest, left);
    }
    REQUIRE(numbers.size() == orbits.count());
    REQUIRE(orbits.hardest().lights_left == hardest);
    REQUIRE(worst_case(game, {.closest = true}).lower_bound == hardest);
  }
}

TEST_CASE("orbits are refused where they have no meaning, or no room") {
  CHECK_THROWS_AS(Orbits(Puzzle(Grid{{2, 2}}), BitMatrix(2, 2), Restriction::alternate),
                  InputError);
  CHECK_THROWS_AS(Orbits(Puzzle(Grid{{6, 6}}), BitMatrix(6, 6), Restriction::lit), LimitError);
  CHECK_THROWS_AS(
      Orbits(Puzzle(Grid{{5, 5}}), BitMatrix(5, 5), Restriction::lit, {.memory = 1 << 20}),
      LimitError);
}

}  // namespace lightsout::test
