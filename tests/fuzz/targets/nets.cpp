// Figures in text. The first byte chooses the figure.
#include <array>

#include <lightsout/io/table.hpp>
#include <lightsout/puzzle/game.hpp>

#include "tests/fuzz/support/boards.hpp"
#include "tests/fuzz/support/fuzz.hpp"

namespace lightsout::fuzz {

const Target kNetsTarget("nets", [](std::string_view data) {
  constexpr std::array kFigures = {Figure::triangle, Figure::hexagon, Figure::cube, Figure::orbix};
  const Figure figure = kFigures[take_choice(data, kFigures.size())];
  for (const Problem& problem :
       checked_boards(data, {.figure = figure, .keep_names = true, .modulus = modulus_for(data)})) {
    if (!problem.picture.cells.is_binary()) continue;
    const BitMatrix& cells = problem.picture.cells.bits();
    std::string text;
    // A rectangle of any size is read too, and need not fit.
    const bool fits = accepts([&] {
      const std::uint64_t side = figure == Figure::hexagon ? (cells.rows() + 1) / 2 : cells.rows();
      text =
          to_net_text(Layout::of_lights(is_polygon(figure) ? Puzzle::polygon(figure, side)
                                                           : Game::preset(name_of(figure)).puzzle),
                      cells);
    });
    if (!fits) continue;
    const std::vector<Problem> again = checked_boards(text, {.figure = figure});
    require(again.size() == 1 && again[0].picture.cells == cells, "a figure reads back");
  }
});

}  // namespace lightsout::fuzz
