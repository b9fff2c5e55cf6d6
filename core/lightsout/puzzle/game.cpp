#include <lightsout/base/detail/resources.hpp>
#include <lightsout/gf2/detail/storage.hpp>
#include <lightsout/puzzle/game.hpp>

namespace lightsout {

Game::Game(Puzzle given)
    : puzzle(std::move(given)),
      lights(Layout::of_lights(puzzle)),
      buttons(Layout::of_buttons(puzzle)) {}

Game::Game(Puzzle given, Labels light_labels, Labels button_labels)
    : puzzle(std::move(given)),
      lights(std::move(light_labels)),
      buttons(std::move(button_labels)) {}

Game Game::numbered(Puzzle given, std::uint64_t first) {
  Labels light_labels(Layout::of_lights(given), first);
  Labels button_labels(Layout::of_buttons(given), first);
  return {std::move(given), std::move(light_labels), std::move(button_labels)};
}

Board Game::target_board() const {
  return with_target(Board(lights.layout().rows(), lights.layout().cols()));
}

Board Game::with_target(Board board) const {
  lights.layout().require_fit(board);
  if (target) board ^= *target;
  return board;
}

void Game::require_room(double boards, const Context& context, double more) const {
  // The puzzle and each layout made from it have a copy.
  constexpr double kMasks = 6;
  boards += (target ? 1 : 0) + (lights.layout().has_holes() ? kMasks : 0);
  const double bytes = boards * board_bytes(lights.layout()) + more;
  if (detail::fits_in_memory(context, bytes)) return;
  detail::require_memory(context, bytes, "holding the boards of " + describe(puzzle));
}

double board_bytes(const Layout& layout) {
  return detail::matrix_bytes(static_cast<double>(layout.rows()),
                              static_cast<double>(layout.cols()));
}

}  // namespace lightsout
