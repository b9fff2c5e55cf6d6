#include <algorithm>
#include <cmath>

#include <lightsout/base/detail/random.hpp>
#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/error.hpp>
#include <lightsout/minimal/generate.hpp>
#include <lightsout/puzzle/replay.hpp>

namespace lightsout {
namespace {

using detail::Random;

void press_more(BitVector& presses, std::uint64_t count, Random& random) {
  while (count > 0) {
    const std::size_t button = random() % presses.size();
    count -= presses.get(button) ? 0 : 1;
    presses.set(button);
  }
}

}  // namespace

Board random_solvable(const Puzzle& puzzle, std::uint64_t seed, std::uint64_t index) {
  Random random(seed, index);
  Board presses = Layout::of_buttons(puzzle).all_on();
  for (std::size_t row = 0; row < presses.rows(); ++row) {
    for (Word& word : presses.row(row)) word &= random();
  }
  return effect_of(puzzle, presses);
}

// Any part of a shortest solution is a shortest solution too. So the search tops a short one up to
// the wanted number, shortens that, and goes on from there. Where few boards are that hard, small
// steps climb further than large ones.
std::optional<Board> random_with_minimum(const Puzzle& puzzle, const Minimizer& minimizer,
                                         std::uint64_t presses, std::uint64_t seed,
                                         std::uint64_t index, const Context& context) {
  const Layout layout = Layout::of_buttons(puzzle);
  if (presses > layout.size()) return std::nullopt;
  // Where no search covers every board, a short solution is still proven in a moment.
  constexpr double kMoment = 3;
  const bool proves_all = std::isfinite(minimizer.seconds());
  const double try_seconds = minimizer.seconds() + 2e-6 + 2e-8 * static_cast<double>(layout.size());
  const auto tries = static_cast<std::uint64_t>(std::max(50.0, 3 / try_seconds));
  Random random(seed, index);
  BitVector current(layout.size());
  for (std::uint64_t attempt = 0; attempt < tries; ++attempt) {
    detail::report_progress(context, 0);
    if (attempt % (20 * layout.size() + 1) == 0) current = BitVector(layout.size());
    const std::uint64_t have = current.count();
    BitVector candidate = current;
    press_more(candidate, have == 0 ? presses : 1, random);
    const Context part = detail::stage(context, 0, 0);
    const Shortest shortest =
        minimizer.shorten(layout.to_board(candidate),
                          proves_all || part.deadline.is_set() ? part : part.within(kMoment));
    detail::report_progress(context, 0);
    if (!shortest.proven && !proves_all) {
      throw LimitError("on " + describe(puzzle) + ", a minimum of " + std::to_string(presses) +
                       " presses is past what can be proven");
    }
    if (!shortest.proven)
      throw LimitError("the memory is too little to prove a minimum for " + describe(puzzle));
    if (shortest.presses == presses) return effect_of(puzzle, shortest.solutions[0]);
    if (shortest.presses + 1 >= have) current = layout.to_vector(shortest.solutions[0]);
  }
  return std::nullopt;
}

}  // namespace lightsout
