#include <algorithm>

#include <fmt/core.h>

#include <lightsout/base/detail/random.hpp>
#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/modular/detail/ring.hpp>
#include <lightsout/modular/generator.hpp>
#include <lightsout/modular/verdict.hpp>

namespace lightsout::modular {

namespace {

using lightsout::detail::Random;

// There must be room for them below the modulus.
void add_presses(Vector& presses, std::uint64_t count, Residue modulus, Random& random) {
  while (count > 0) {
    std::size_t button = random.below(presses.size());
    while (presses[button] == modulus - 1) button = (button + 1) % presses.size();
    const std::uint64_t more = std::min<std::uint64_t>(
        {1 + random.below(1 + count / presses.size()), count, modulus - 1 - presses[button]});
    presses[button] += static_cast<Residue>(more);
    count -= more;
  }
}

}  // namespace

Generator::Generator(Game game, const GenerateOptions& options, const Context& context)
    : game_(std::move(game)), options_(options) {
  game_.require_room(6, context);
  if (!options.presses) return;
  const __uint128_t most = __uint128_t{game_.puzzle.buttons()} * (game_.modulus - 1);
  if (*options.presses > most) {
    throw InputError(fmt::format(
        "no board of {} needs {} presses, since {} press every button in full",
        describe(game_.puzzle, game_.modulus), *options.presses, static_cast<std::uint64_t>(most)));
  }
  solver_.emplace(game_, SolveOptions{.minimal = true}, context);
}

Board Generator::start_solved_by(const Vector& presses) const {
  const Layout& lights = game_.lights.layout();
  const Board off(lights.rows(), lights.cols());
  return game_.start_for(press(game_, off, {game_.buttons.layout(), presses}).to_vector(lights));
}

// Presses are added to a shortest solution until it has enough, and it is then shortened again.
Board Generator::draw(std::uint64_t index, const Context& context) const {
  Random random(options_.seed, index);
  Vector presses(game_.puzzle.buttons());
  if (!options_.presses) {
    for (Residue& times : presses) times = static_cast<Residue>(random.below(game_.modulus));
    return start_solved_by(presses);
  }
  constexpr int kAttempts = 20'000;
  constexpr int kAttemptsOfOneClimb = 100;
  std::uint64_t reached = 0;
  for (int attempt = 1; attempt <= kAttempts; ++attempt) {
    Vector more = presses;
    add_presses(more, *options_.presses - reached, game_.modulus, random);
    Board start = start_solved_by(more);
    const Solution solution = solver_->solve(start, context);
    lightsout::detail::report_progress(context, 0);
    if (!solution.proven()) {
      throw LimitError(fmt::format("{} has too many quiet patterns to prove the fewest presses",
                                   describe(game_.puzzle, game_.modulus)));
    }
    if (solution.presses == options_.presses) return start;
    if (solution.presses >= reached || attempt % kAttemptsOfOneClimb == 0) {
      presses = solution.solutions[0].to_vector(game_.buttons.layout());
      reached = solution.presses;
    }
  }
  throw LimitError(fmt::format("no board of {} was found that needs {} presses",
                               describe(game_.puzzle, game_.modulus), *options_.presses));
}

}  // namespace lightsout::modular
