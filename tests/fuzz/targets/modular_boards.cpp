// Boards mod K in text, CSV and JSON. The first byte chooses the modulus and what is known of them.
#include <lightsout/modular/board_reader.hpp>
#include <lightsout/modular/board_writer.hpp>

#include "tests/fuzz/support/fuzz.hpp"

namespace lightsout::fuzz {

const Target kModularBoardsTarget("modular_boards", [](std::string_view data) {
  const std::size_t choice = take_choice(data, 8);
  const modular::Residue modulus = choice % 2 == 0 ? 3 : 1000;
  ReadOptions options{.keep_unsolvable = true};
  if (choice / 2 == 1) options.shape = Shape{2, 2}, options.least_rows = 2;
  if (choice / 2 == 2) options.figure = Figure::hexagon;
  if (choice / 2 == 3) options.role = PictureRole::presses;
  std::vector<modular::Problem> problems;
  accepts([&] {
    modular::BoardReader reader(Input::from_string(std::string(data)), modulus, options,
                                small_context());
    while (auto problem = reader.next()) problems.push_back(std::move(*problem));
  });
  for (const modular::Problem& problem : problems) {
    const modular::Board& board = problem.board;
    require(board.rows() > 0 || problem.unsolvable, "a board has a cell");
    if (board.rows() == 0) continue;
    const Layout layout =
        Layout::of_lights(Puzzle(Grid{{board.rows(), board.cols()}, {}, {}, problem.mask}));
    const modular::Problem again = modular::read_problem(
        Input::from_string(modular::to_text(layout, board, modulus)), modulus);
    require(again.board == board && again.mask == problem.mask, "a board reads back");
  }
});

}  // namespace lightsout::fuzz
