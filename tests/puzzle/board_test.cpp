#include <lightsout/base/error.hpp>
#include <lightsout/puzzle/game.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/random.hpp"

namespace lightsout::test {

TEST_CASE("a board's planes hold, add up and subtract as an array of numbers does") {
  Random random(2603);
  for (const Residue modulus : {2U, 3U, 4U, 257U, 2'147'483'648U, 4'294'967'295U}) {
    for (const std::size_t cols : {1, 63, 64, 65}) {
      CAPTURE(modulus, cols);
      std::vector<Board> boards(2, Board(3, cols));
      std::vector cells(2, std::vector<std::uint64_t>(3 * cols));
      // Cells are overwritten, by smaller numbers too, and some stay zero.
      for (std::size_t step = 0; step < 10 * cols; ++step) {
        const std::size_t cell = random.between(0, 3 * cols - 1);
        const auto value = static_cast<Residue>(random.word() % modulus >>
                                                (random.chance(70) ? 0 : random.between(0, 31)));
        boards[step % 2].set(cell / cols, cell % cols, value);
        cells[step % 2][cell] = value;
      }
      Board less = boards[0];
      less.subtract(boards[1], modulus);
      std::uint64_t sum = 0;
      std::size_t count = 0;
      for (std::size_t cell = 0; cell < 3 * cols; ++cell) {
        REQUIRE(boards[0].get(cell / cols, cell % cols) == cells[0][cell]);
        REQUIRE(less.get(cell / cols, cell % cols) ==
                (cells[0][cell] + modulus - cells[1][cell]) % modulus);
        sum += cells[0][cell];
        count += cells[0][cell] != 0 ? 1 : 0;
      }
      CHECK(boards[0].sum() == sum);
      CHECK(boards[0].count() == count);
      less.subtract(Board(less), modulus);
      CHECK(less == Board(3, cols));
    }
  }
  CHECK_THROWS_AS(Board(2, 3).subtract(Board(3, 2), 3), InputError);
}

TEST_CASE("boards are equal by their cells, whatever planes they have") {
  const BitMatrix bits = BitMatrix::from_strings({"101", "010"});
  const Board narrow = bits;
  Board wide = bits;
  wide.set(0, 0, 9);
  CHECK((wide != narrow && narrow != wide && !wide.is_binary()));
  CHECK(wide.to_string() == "901/010");
  CHECK_THROWS_AS(wide.bits(), InputError);
  wide.set(0, 0, 13);
  CHECK(wide.top_row().to_string() == "13 0 1");
  wide.set(0, 0, 1);
  CHECK((wide == narrow && narrow == wide && wide.is_binary()));
  CHECK(wide.bits() == bits);
  CHECK(Board(2, 3) != Board(3, 2));
  CHECK_THROWS_AS(Board(bits, {BitMatrix(3, 2)}), InputError);
}

}  // namespace lightsout::test
