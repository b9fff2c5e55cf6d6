#include <array>

#include <fmt/core.h>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/detail/text.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/puzzle/game.hpp>

namespace lightsout {

constexpr auto kNames =
    std::to_array<detail::Named<Restriction>>({{"any", Restriction::any},
                                               {"lit", Restriction::lit},
                                               {"unlit", Restriction::unlit},
                                               {"alternate", Restriction::alternate}});

Restriction restriction_named(std::string_view name) {
  return detail::find_named(kNames, name, "restriction").value;
}

std::string_view name_of(Restriction only) { return detail::name_in(kNames, only); }

Game::Game(Puzzle given, Residue states)
    : puzzle(std::move(given)),
      modulus(states),
      lights(Layout::of_lights(puzzle)),
      buttons(Layout::of_buttons(puzzle)) {
  if (states < 2) throw InputError(fmt::format("a light has at least 2 states, not {}", states));
}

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

Board Game::default_start() const {
  const Layout& layout = lights.layout();
  if (modulus == 2) return with_target(layout.all_on());
  return with_target(layout.from_residues(std::vector<Residue>(layout.size(), modulus - 1)));
}

Board Game::with_target(Board board) const {
  lights.layout().require_fit(board, modulus);
  // Mod 2 a board is its own negative, and a huge one is changed in place.
  if (modulus == 2) {
    if (target) board.subtract(*target, modulus);
    return board;
  }
  Board change = target.value_or(Board(board.rows(), board.cols()));
  lights.layout().require_fit(change, modulus);
  change.subtract(board, modulus);
  return change;
}

void Game::require_room(double boards, const Context& context, double more) const {
  // The puzzle and each layout made from it have a copy.
  constexpr double kMasks = 6;
  boards += (target ? 1 : 0) + (lights.layout().has_holes() ? kMasks : 0);
  const double bytes = boards * std::max(board_bytes(lights.layout(), modulus),
                                         board_bytes(buttons.layout(), modulus)) +
                       more;
  if (detail::fits_in_memory(context, bytes)) return;
  detail::require_memory(context, bytes, "holding the boards of " + describe(*this));
}

std::string describe(const Puzzle& puzzle, Residue modulus) {
  return modulus == 2 ? describe(puzzle) : fmt::format("{} mod {}", describe(puzzle), modulus);
}

void require_two_states(Residue modulus, std::string_view what) {
  if (modulus == 2) return;
  throw InputError(fmt::format("{} needs lights of two states, and these have {}", what, modulus));
}

double board_bytes(const Layout& layout, Residue modulus) {
  if (modulus > 2) return sizeof(Residue) * static_cast<double>(layout.rows() * layout.cols());
  return detail::matrix_bytes(static_cast<double>(layout.rows()),
                              static_cast<double>(layout.cols()));
}

}  // namespace lightsout
