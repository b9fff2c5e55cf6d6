// Each press is an affine form in the presses of the first row; on a torus, of the first two.
#include <array>
#include <bitset>
#include <map>
#include <stdexcept>

#include "tests/recount/recount.hpp"

namespace recount {
namespace {

constexpr std::size_t kConstant = 255;
using Form = std::bitset<kConstant + 1>;

// The sum of the presses that change a cell's light.
template <class Value>
Value around(const Board& board, const std::vector<Value>& presses, std::size_t cell) {
  const std::size_t n = board.side;
  Value sum = presses[cell];
  for (const auto& [down, right] : {std::array<std::size_t, 2>{0, 1}, {2, 1}, {1, 0}, {1, 2}}) {
    const std::size_t row = n + cell / n + down - 1;
    const std::size_t col = n + cell % n + right - 1;
    if (board.is_torus || (row / n == 1 && col / n == 1))
      sum = sum ^ presses[row % n * n + col % n];
  }
  return sum;
}

}  // namespace

std::vector<bool> chased(const Board& board, std::vector<bool> top_row) {
  std::vector<bool> presses = std::move(top_row);
  presses.resize(board.lit.size());
  for (std::size_t cell = 0; cell + board.side < presses.size(); ++cell)
    presses[cell + board.side] = around(board, presses, cell) != board.lit[cell];
  return presses;
}

bool solves(const Board& board, const std::vector<bool>& presses) {
  bool holds = presses.size() == board.lit.size();
  for (std::size_t cell = 0; holds && cell < presses.size(); ++cell)
    holds = around(board, presses, cell) == board.lit[cell];
  return holds;
}

Solutions solutions_of(const Board& board) {
  const std::size_t cells = board.lit.size();
  const std::size_t seeds = std::min(cells, (board.is_torus ? 2 : 1) * board.side);
  if (seeds > kConstant) throw std::runtime_error("the board is too large");
  std::vector<Form> presses(cells);
  const auto light_at = [&](std::size_t cell) {
    return around(board, presses, cell) ^ Form().set(kConstant, board.lit[cell]);
  };
  for (std::size_t cell = 0; cell < cells; ++cell)
    presses[cell] = cell < seeds ? Form().set(cell) : light_at(cell - board.side);

  // Each has no seed before its own.
  std::map<std::size_t, Form> equations;
  const auto reduced = [&](Form form) {
    for (const auto& [seed, equation] : equations) form ^= form[seed] ? equation : Form();
    return form;
  };
  for (std::size_t cell = 0; cell < cells; ++cell) {
    const Form form = reduced(light_at(cell));
    if (form.none()) continue;
    std::size_t seed = 0;
    while (!form[seed]) ++seed;
    if (seed == kConstant) throw std::runtime_error("the board is unsolvable");
    equations[seed] = form;
  }
  Solutions solutions{seeds - equations.size(), {}};
  if (solutions.nullity > 64) return solutions;
  std::vector<std::size_t> free;
  for (std::size_t seed = 0; seed < seeds; ++seed) {
    if (!equations.contains(seed)) free.push_back(seed);
  }
  for (const Form& press : presses) {
    const Form form = reduced(press);
    Number type = 0;
    for (const std::size_t seed : free) type = 2 * type + (form[seed] ? 1 : 0);
    solutions.buttons.push_back({form[kConstant], type});
  }
  return solutions;
}

}  // namespace recount
