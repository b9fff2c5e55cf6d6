#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/modular/detail/counts.hpp>
#include <lightsout/modular/detail/flint.hpp>
#include <lightsout/modular/detail/system.hpp>
#include <lightsout/modular/states.hpp>

namespace lightsout::modular {

namespace {

constexpr std::size_t kMostDigits = 1000;

// The lights or the buttons. A grid may have more than a Puzzle counts.
Integer cells_of(const Puzzle& puzzle, bool buttons) {
  const Grid* grid = puzzle.frame().grid();
  if (grid == nullptr || grid->mask) return Integer(buttons ? puzzle.buttons() : puzzle.lights());
  Integer cells(grid->shape.rows);
  fmpz_mul_ui(cells, cells, grid->shape.cols);
  fmpz_mul_ui(cells, cells, grid->shape.layers);
  return cells;
}

Integer power_of(Residue base, const Integer& exponent) {
  Integer power(base);
  fmpz_pow_ui(power, power, fmpz_get_ui(exponent));
  return power;
}

}  // namespace

// Play reaches as many states as there are presses for each quiet pattern.
StateCounts state_counts(const Puzzle& puzzle, const Ring& ring, const Nullity& nullity) {
  const Integer lights = cells_of(puzzle, false);
  const bool is_small = fmpz_get_d(lights) * std::log10(ring.modulus()) < kMostDigits;
  Integer reached(1);
  std::string reached_text;
  bool reaches_all = true;
  for (std::size_t i = 0; i < ring.parts().size(); ++i) {
    const PrimePower& part = ring.parts()[i];
    Integer exponent = cells_of(puzzle, true);
    fmpz_mul_ui(exponent, exponent, part.exponent);
    fmpz_sub_ui(exponent, exponent, nullity.count[i].exponent);
    if (is_small) fmpz_mul(reached, reached, power_of(part.prime, exponent));
    reached_text += fmt::format("{}{}^{}", i > 0 ? "*" : "", part.prime, digits_of(exponent));
    fmpz_submul_ui(exponent, lights, part.exponent);
    reaches_all = reaches_all && fmpz_is_zero(exponent);
  }
  if (!is_small) {
    const std::string states = fmt::format("{}^{}", ring.modulus(), digits_of(lights));
    return {{states}, {reaches_all ? "0" : states + "-" + reached_text}};
  }
  const Integer states = power_of(ring.modulus(), lights);
  fmpz_sub(reached, states, reached);
  return {{digits_of(states)}, {digits_of(reached)}};
}

StateCounts count_unreachable(const Puzzle& puzzle, Residue modulus, const Options& options,
                              const Context& context) {
  return state_counts(puzzle, Ring(modulus), nullity(puzzle, modulus, options, context));
}

std::vector<Board> invariants(const Game& game, const Options& options, const Context& context) {
  const System system(game.puzzle, Ring(game.modulus), options.method, context);
  game.require_room(static_cast<double>(system.invariants().rows.size() + 2), context);
  std::vector<Board> boards;
  for (const Vector& weights : system.invariants().rows) {
    lightsout::detail::report_progress(context, 0);
    boards.emplace_back(game.lights.layout(), system.chase().extend_weights(weights));
  }
  return boards;
}

// The states are counted through like an odometer. A light that cannot change alone turns fastest,
// so that at least every other state is listed.
void for_each_unreachable(const Game& game, const Board& start, std::uint64_t limit,
                          const std::function<void(const Board&)>& visit, const Options& options,
                          const Context& context) {
  const Layout& layout = game.lights.layout();
  start.require_fit(layout, game.modulus);
  const System system(game.puzzle, Ring(game.modulus), options.method, context);
  if (system.invariants().rows.empty()) return;
  const Ring& ring = system.ring();
  const std::uint32_t fastest = system.chase().checks()[system.invariants().columns[0]];
  const Vector from = start.to_vector(layout);
  Vector change(from.size());
  const auto turn = [&](std::size_t light) {
    return (change[light] = ring.add(change[light], 1)) != 0;
  };
  const auto advance = [&] {
    bool moved = turn(fastest);
    for (std::size_t light = change.size(); !moved && light-- > 0;)
      moved = light != fastest && turn(light);
    return moved;
  };
  for (std::uint64_t listed = 0; listed < limit && advance();) {
    lightsout::detail::report_progress(context, 0);
    if (system.solve(change).solvable) continue;
    Vector state = from;
    ring.add_multiple(state, change, 1);
    visit({layout, state});
    ++listed;
  }
}

}  // namespace lightsout::modular
