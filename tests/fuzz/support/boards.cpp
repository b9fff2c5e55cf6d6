#include "tests/fuzz/support/boards.hpp"

#include <lightsout/io/board_text.hpp>
#include <lightsout/io/images.hpp>

#include "tests/fuzz/support/fuzz.hpp"

namespace lightsout::fuzz {
namespace {

void check(const Problem& problem) {
  const Board& cells = problem.picture.cells;
  if (problem.puzzle) Layout::of_lights(*problem.puzzle).require_fit(cells);
  require(!problem.target ||
              (problem.target->rows() == cells.rows() && problem.target->cols() == cells.cols()),
          "a target has its board's size");
  if (cells.rows() == 0 || cells.cols() == 0) return;
  const Layout layout = Layout::of_lights(
      Puzzle(Grid{{cells.rows(), cells.cols()}, {}, Topology::grid, problem.picture.mask}));
  require(layout.to_vector(cells).count() == cells.count(), "no bit lies outside the cells");

  const Picture from_text = read_problem(Input::from_string(to_text(layout, cells, "\n"))).picture;
  require(from_text.cells == cells &&
              from_text.mask == (layout.size() < cells.rows() * cells.cols() ? problem.picture.mask
                                                                             : std::nullopt),
          "a board reads back from text");
  std::string pbm;
  write_pbm(cells, [&](std::string_view bytes) { pbm += bytes; });
  require(read_problem(Input::from_string(pbm)).picture.cells == cells,
          "a board reads back from PBM");
}

}  // namespace

std::vector<Problem> checked_boards(std::string_view data, const ReadOptions& options) {
  std::vector<Problem> problems;
  accepts([&] {
    ProblemReader reader(Input::from_string(std::string(data)), options, small_context());
    while (auto problem = reader.next()) problems.push_back(std::move(*problem));
  });
  for (const Problem& problem : problems) check(problem);
  return problems;
}

}  // namespace lightsout::fuzz
