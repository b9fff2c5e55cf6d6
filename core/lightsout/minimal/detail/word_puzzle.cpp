#include <bit>
#include <cstring>

#include <lightsout/minimal/detail/word_puzzle.hpp>

namespace lightsout::detail {

WordPuzzle::WordPuzzle(const Effects& effects, std::size_t buttons) : buttons_(buttons) {
  // Four buttons to a vector. Each in turn is added to all that have its lowest light.
  using Lanes = Cells __attribute__((vector_size(16)));
  std::array<Lanes, kMostCells / 4> lights;
  std::array<Lanes, kMostCells / 4> presses;
  const std::size_t vectors = (buttons + 3) / 4;
  std::memcpy(lights.data(), effects.data(), sizeof lights);
  for (std::size_t v = 0; v < vectors; ++v) presses[v] = Lanes{1, 2, 4, 8} << 4 * v;
  std::size_t nullity = 0;
  for (std::size_t i = 0; i < buttons; ++i) {
    const Cells own = lights_[i] = lights[i / 4][i % 4];
    const Cells pressed = quiet_[nullity] = presses_[i] = presses[i / 4][i % 4];
    nullity += own == 0 ? 1 : 0;
    for (std::size_t v = i / 4; v < vectors; ++v) {
      const auto lacks = Lanes((lights[v] & (own & -own)) == 0);
      lights[v] ^= ~lacks & own;
      presses[v] ^= ~lacks & pressed;
    }
  }
  nullity_ = nullity;
}

std::optional<WordPuzzle::Cells> WordPuzzle::shortest(Cells change) const {
  Cells presses = 0;
  for (std::size_t i = 0; i < buttons_; ++i) {
    const Cells is_needed = -Cells{(change & lights_[i] & -lights_[i]) != 0};
    change ^= lights_[i] & is_needed;
    presses ^= presses_[i] & is_needed;
  }
  if (change != 0) return std::nullopt;
  Cells best = presses;
  int fewest = std::popcount(best);
  for (std::uint64_t step = 1; step >> nullity_ == 0; ++step) {
    presses ^= quiet_[std::countr_zero(step)];
    const int count = std::popcount(presses);
    const Cells differing = presses ^ best;
    if (count < fewest || (count == fewest && (best & differing & -differing) != 0))
      best = presses, fewest = count;
  }
  return best;
}

}  // namespace lightsout::detail
