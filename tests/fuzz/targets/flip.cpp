// Game IDs of Flip.
#include <fmt/core.h>

#include <lightsout/gf2/linear.hpp>

#include "tests/fuzz/support/boards.hpp"
#include "tests/fuzz/support/fuzz.hpp"

namespace lightsout::fuzz {

namespace {

std::string hex_of(const BitMatrix& matrix) {
  std::string bits = matrix.to_string();
  std::erase(bits, '/');
  bits.resize((bits.size() + 3) / 4 * 4, '0');
  std::string hex;
  for (std::size_t at = 0; at < bits.size(); at += 4)
    hex += fmt::format("{:x}", std::stoi(bits.substr(at, 4), nullptr, 2));
  return hex;
}

}  // namespace

const Target kFlipTarget("flip", [](std::string_view data) {
  for (const Problem& problem : checked_boards(data, {BoardFormat::flip})) {
    const BitMatrix& cells = problem.picture.cells.bits();
    const BitMatrix matrix = problem.puzzle->matrix();
    const std::vector<Problem> again = checked_boards(fmt::format(
        "{}x{}:{},{}", cells.cols(), cells.rows(), hex_of(transpose(matrix)), hex_of(cells)));
    require(
        again.size() == 1 && again[0].picture.cells == cells && again[0].puzzle->matrix() == matrix,
        "a game reads back from its ID");
  }
});

}  // namespace lightsout::fuzz
