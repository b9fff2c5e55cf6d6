#include "tests/fuzz/support/boards.hpp"

#include <array>

#include <lightsout/io/format.hpp>
#include <lightsout/io/stated_puzzle.hpp>

#include "tests/fuzz/support/fuzz.hpp"

namespace lightsout::fuzz {
namespace {

void check(const Problem& problem, Residue modulus) {
  const auto& [cells, mask, line] = problem.picture;
  if (problem.game) modulus = problem.game->modulus;
  if (problem.game && problem.game->lights.layout().rows() <= 64 &&
      problem.game->lights.layout().cols() <= 64) {
    const std::string statement = statement_of(*problem.game, true);
    const Game again = *StatementReader().read(statement, Input::from_string(""), 1);
    require(statement_of(again, true) == statement, "a puzzle's statement reads back");
  }
  if (problem.puzzle) Layout::of_lights(*problem.puzzle).require_fit(cells.bits());
  require(!problem.target ||
              (problem.target->rows() == cells.rows() && problem.target->cols() == cells.cols()),
          "a target has its board's size");
  if (cells.rows() == 0 || cells.cols() == 0) return;
  std::string text = "# board 1";
  bool has_holes = false;
  for (std::size_t row = 0; row < cells.rows(); ++row) {
    for (std::size_t col = 0; col < cells.cols(); ++col) {
      const bool is_hole = mask && !mask->get(row, col);
      require(cells.get(row, col) < (is_hole ? 1 : modulus), "a cell is a state, and a hole is 0");
      has_holes = has_holes || is_hole;
      text.append(col == 0       ? "\n"
                  : modulus > 10 ? " "
                                 : "") += is_hole ? "_" : std::to_string(cells.get(row, col));
    }
  }
  const Picture again = read_problem(Input::from_string(text), {.modulus = modulus}).picture;
  require(again.cells == cells && again.mask == (has_holes ? mask : std::nullopt),
          "a board reads back from text");
  if (!cells.is_binary()) return;
  std::string pbm;
  write_pbm(cells.bits(), [&](std::string_view bytes) { pbm += bytes; });
  require(read_problem(Input::from_string(pbm)).picture.cells == cells,
          "a board reads back from PBM");
}

}  // namespace

Residue modulus_for(std::string_view data) {
  constexpr std::array<Residue, 5> kModuli = {2, 3, 2, 10, 1000};
  return kModuli[data.size() % kModuli.size()];
}

std::vector<Problem> checked_boards(std::string_view data, const ReadOptions& options) {
  std::vector<Problem> problems;
  accepts([&] {
    ProblemReader reader(Input::from_string(std::string(data)), options, small_context());
    while (auto problem = reader.next()) problems.push_back(std::move(*problem));
  });
  for (const Problem& problem : problems) check(problem, options.modulus);
  return problems;
}

}  // namespace lightsout::fuzz
