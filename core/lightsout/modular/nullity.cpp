#include <algorithm>

#include <fmt/core.h>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/detail/seam.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/modular/detail/nullity_finder.hpp>
#include <lightsout/modular/detail/system.hpp>
#include <lightsout/modular/verdict.hpp>

namespace lightsout::modular {

namespace {

// Mod a power of a prime.
Rows generators_of(const System& system, const Context& context) {
  const Ring& ring = system.ring();
  const Chase& chase = system.chase();
  const auto count = static_cast<double>(system.kernel().rows.size());
  lightsout::detail::require_memory(
      context, howell_bytes(count, static_cast<double>(chase.buttons()), Ring(2)),
      "the quiet patterns");
  if (ring.is_prime())
    return Howell::of(system.quiet_patterns(context), chase.buttons(), ring).rows;
  Rows patterns = system.kernel().fewest_generators(ring);
  for (Vector& pattern : patterns) {
    lightsout::detail::report_progress(context, 0);
    pattern = chase.run(pattern, {}).presses;
  }
  return patterns;
}

void check_patterns(const Game& game, const std::vector<Board>& patterns, const Nullity& expected) {
  const Board off(game.lights.layout().rows(), game.lights.layout().cols());
  const auto is_quiet = [&](const Board& pattern) { return press(game, off, pattern) == off; };
  if (patterns.size() == expected.generators && std::ranges::all_of(patterns, is_quiet)) return;
  throw CheckError(
      fmt::format("the quiet patterns of {} do not hold", describe(game.puzzle, game.modulus)));
}

}  // namespace

std::string Nullity::count_text() const {
  std::string text;
  for (const auto& [prime, exponent] : count) {
    if (exponent > 0) text += fmt::format("{}{}^{}", text.empty() ? "" : "*", prime, exponent);
  }
  return text.empty() ? "1" : text;
}

Nullity nullity(const Puzzle& puzzle, Residue modulus, const Options& options,
                const Context& context) {
  return NullityFinder(modulus).find(puzzle, options, context);
}

// One pattern can stand for a generator mod each prime power at once.
std::vector<Board> quiet_patterns(const Puzzle& puzzle, Residue modulus, const Options& options,
                                  const Context& context) {
  const Ring ring(modulus);
  Rows sums;
  for (const PrimePower& part : ring.parts()) {
    const Rows generators = lightsout::detail::spoilable<"patterns mod K">(
        generators_of(System(puzzle, Ring(part.value), options.method, context), context));
    if (generators.size() > sums.size()) sums.resize(generators.size(), Vector(puzzle.buttons()));
    for (std::size_t i = 0; i < generators.size(); ++i)
      ring.add_multiple(sums[i], generators[i], ring.idempotent(part));
  }
  const Game game(puzzle, modulus);
  std::vector<Board> patterns;
  for (Vector& sum : sums) patterns.emplace_back(game.buttons.layout(), std::exchange(sum, {}));
  if (options.check)
    check_patterns(game, patterns, nullity(puzzle, modulus, {.check = true}, context));
  return patterns;
}

}  // namespace lightsout::modular
