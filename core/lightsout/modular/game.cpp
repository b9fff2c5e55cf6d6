#include <fmt/core.h>

#include <lightsout/base/detail/names.hpp>
#include <lightsout/base/detail/resources.hpp>
#include <lightsout/modular/detail/ring.hpp>
#include <lightsout/modular/game.hpp>
#include <lightsout/puzzle/detail/coloured_toys.hpp>

namespace lightsout::modular {

Game::Game(Puzzle given, Residue states)
    : puzzle(std::move(given)),
      modulus(Ring(states).modulus()),
      lights(Layout::of_lights(puzzle.frame())),
      buttons(Layout::of_buttons(puzzle.frame())) {}

Game::Game(const lightsout::Game& plain, Residue states) : Game(Puzzle(plain.puzzle), states) {
  if (plain.only != Restriction::any) {
    throw InputError(fmt::format("--only {} needs lights of two states, and these have {}",
                                 name_of(plain.only), states));
  }
  lights = plain.lights;
  buttons = plain.buttons;
  if (plain.target) target = Board(*plain.target);
}

Game Game::preset(std::string_view name) {
  const auto& toy = lightsout::detail::find_named(lightsout::detail::kColouredToys, name, "preset");
  return {Puzzle(lightsout::Puzzle(Grid{{toy.side, toy.side}, Rule(toy.rule)})), toy.modulus};
}

Board Game::default_start() const {
  return start_for(std::vector<Residue>(lights.layout().size(), modulus - 1));
}

std::vector<Residue> Game::change_from(const Board& start) const {
  const Layout& layout = lights.layout();
  start.require_fit(layout, modulus);
  if (target) target->require_fit(layout, modulus);
  Vector change = target ? target->to_vector(layout) : Vector(layout.size());
  const Vector given = start.to_vector(layout);
  for (std::size_t light = 0; light < change.size(); ++light)
    change[light] = subtract(change[light], given[light], modulus);
  return change;
}

Board Game::start_for(std::span<const Residue> change) const {
  return {lights.layout(), change_from({lights.layout(), change})};
}

void Game::require_room(double boards, const Context& context) const {
  const auto places = [](const Layout& layout) {
    return static_cast<double>(layout.rows()) * static_cast<double>(layout.cols());
  };
  const double bytes =
      boards * sizeof(Residue) * std::max(places(lights.layout()), places(buttons.layout()));
  if (lightsout::detail::fits_in_memory(context, bytes)) return;
  lightsout::detail::require_memory(context, bytes,
                                    "holding the boards of " + describe(puzzle, modulus));
}

std::string describe(const Puzzle& puzzle, Residue modulus) {
  return fmt::format("{} mod {}", lightsout::describe(puzzle.frame()), modulus);
}

}  // namespace lightsout::modular
