#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/questions/hint.hpp>

namespace lightsout {

std::optional<std::size_t> hint(const Game& game, const Solution& solution) {
  if (!solution.solvable() || solution.shortest.presses == 0) return std::nullopt;
  if (solution.sequence) return solution.sequence->front();
  return detail::first_one(game.buttons.layout().to_vector(solution.shortest.solutions[0]).words());
}

}  // namespace lightsout
